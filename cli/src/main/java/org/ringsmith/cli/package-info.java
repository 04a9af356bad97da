/** The ringsmith command. Each subcommand is a class called after it. */
@NullMarked
package org.ringsmith.cli;

import org.jspecify.annotations.NullMarked;

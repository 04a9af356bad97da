/** Times the generated loops beside the real providers and hand-specialised C. */
@NullMarked
package org.ringsmith.benchmarks;

import org.jspecify.annotations.NullMarked;

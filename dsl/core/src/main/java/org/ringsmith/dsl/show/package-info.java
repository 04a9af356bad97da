/** Shows what one request stores. {@link org.ringsmith.dsl.show.Show} is the way in. */
@NullMarked
package org.ringsmith.dsl.show;

import org.jspecify.annotations.NullMarked;

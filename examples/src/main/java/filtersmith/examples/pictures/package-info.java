/** The pictures that the lessons and the manual work on, all drawn by arithmetic. */
@NullMarked
package filtersmith.examples.pictures;

import org.jspecify.annotations.NullMarked;

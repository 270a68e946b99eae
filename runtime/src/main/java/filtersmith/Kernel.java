package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the static method that computes one output sample. A class may have one for each window type, with the same
 * other parameters; a pixel type takes the first of int, float and double that holds it exactly.
 *
 * <p>A kernel may instead return a record of three or four numbers, which is a whole pixel. Three serve the outputs C3 and
 * AC4, and four C4 and AC4, alpha included. A variant prefers three to four, and either to a single number.
 *
 * <p>The result saturates to the output's pixel type. For integer pixels, fractions round to the nearest value, ties
 * to even, and NaN becomes 0.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Kernel {}

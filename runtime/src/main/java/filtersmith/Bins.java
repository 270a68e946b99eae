package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says how many bins a {@link Sums}, {@link Counts}, {@link Minima} or {@link Maxima} has. They are numbered from 0, and
 * adding to any other is a fault.
 */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface Bins {
    /** The number of bins. Give this, or {@link #from}. */
    int value() default 0;

    /** The name of the kernel's {@code int} parameter that holds the number. */
    String from() default "";
}

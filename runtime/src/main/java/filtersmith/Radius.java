package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fixes how far a window reaches: {@code @Radius(1)} is 3x3, {@code @Radius(x = 2)} is 5x1, and {@code @Radius(0)} is
 * the pixel alone. A window without it takes a {@link Mask} when the filter is created.
 */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface Radius {
    /** The reach in both directions. Give this, or {@link #x} and {@link #y}. */
    int value() default 0;

    /** The reach to the left and to the right. */
    int x() default 0;

    /** The reach up and down. */
    int y() default 0;
}

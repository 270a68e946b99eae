package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Pins the pixel type or layout of the result. What is left out follows the filter's variant. Put it on the
 * {@link Filter} class, or alike on each {@link Kernel}.
 *
 * <p>On every component of the record that a kernel returns, it makes each an image of its own, with or without a pin.
 * The generated class is then a {@link MultiOutputFilter}.
 */
@Documented
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.RECORD_COMPONENT})
@Retention(RetentionPolicy.CLASS)
public @interface Output {
    /** At most one pixel type. */
    PixelType[] type() default {};

    /** At most one layout. */
    Layout[] layout() default {};
}

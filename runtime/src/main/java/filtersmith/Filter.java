package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose {@link Kernel} methods define an image filter. For a class {@code X}, the annotation processor
 * writes {@code XFilter} into the same package, with {@code apply} methods for each declared type and layout.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
public @interface Filter {
    /** The pixel types to support. By default, those of U8, U16, S16, F32 and F64 that a kernel holds exactly. */
    PixelType[] types() default {};

    /** The layouts to support. By default, all that the kernels cover. */
    Layout[] layouts() default {Layout.C1, Layout.C3, Layout.C4, Layout.AC4};
}

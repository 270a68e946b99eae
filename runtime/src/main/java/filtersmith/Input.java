package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Pins the pixel type or layout of one window or sampler. What is left out follows the filter's variant. */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface Input {
    /** At most one pixel type. */
    PixelType[] type() default {};

    /** At most one layout. */
    Layout[] layout() default {};

    /**
     * Whether this image has half the width and height of the output, rounded up, as the chroma planes of 4:2:0 video
     * do. Output pixel (x, y) then reads its pixel (x / 2, y / 2). Only for a window with {@code @Radius(0)}.
     */
    boolean halfSize() default false;
}

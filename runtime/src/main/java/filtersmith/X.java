package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an {@code int} kernel parameter that receives the output pixel's column. It counts in the parent of the first
 * window's image, or of the destination if there are only samplers, so that regions agree with the whole. In a
 * measuring kernel, it counts in the region itself.
 */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface X {}

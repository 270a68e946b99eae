package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a {@link Filter} gives a weighted mean of one channel: its weights do not depend on the samples, none is
 * negative but for an interpolation's small lobes, and they add up to 1. Such a filter can leave missing samples out,
 * and weight colours by alpha.
 *
 * <p>Where that depends on the arguments, mark a static boolean method in place of the class. It takes the kernel's
 * masks and values in their order, and is ordinary Java.
 */
@Documented
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.SOURCE)
public @interface Mean {}

package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that says which {@link Region} of a sampler a kernel reads for a part of its result, so that a
 * {@link TiledFilter} need not hold the whole input. It takes that part as a {@code Region}, and by name whatever the
 * filter's {@link OutputSize} method may.
 *
 * <p>The answer is in the coordinates that the kernel passes to the sampler, also beyond the edges. It may be too large.
 * If it is too small, a tile throws {@link KernelFaultException}.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Reads {
    /** The name of the sampler, if the kernel has several. */
    String value() default "";
}

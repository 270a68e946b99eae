package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the static method of a {@link Filter} that returns the {@link Size} of its result. It is ordinary Java, and runs
 * on the host. Each parameter has the name of one of the kernel's: an input, as a {@code Size}, or a value.
 *
 * <pre>{@code
 * @OutputSize
 * static Size size(Size in, int factor) {
 *     return new Size(in.width() / factor, in.height() / factor);
 * }
 * }</pre>
 *
 * <p>For such a filter a region is the picture: {@link X} and {@link Y} count from the destination's corner, and the
 * border begins at the source's edge. A kernel that returns one number runs on the alpha of AC4 too.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface OutputSize {}

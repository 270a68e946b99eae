package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an {@code int}, {@code float} or {@code double} kernel parameter that receives the white of the output's pixel
 * type: 255 for 8u, 65535 for 16u, 32767 for 16s, and 1 for 32f and 64f. Windows and samplers tell their own.
 */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface White {}

package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an {@code int} kernel parameter that receives the width of the picture in which {@link X} counts. A region or a
 * tile sees that of the whole, and so agrees with it. A measuring kernel takes a region as its picture.
 */
@Documented
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface Width {}

package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that returns the {@link Affine} map from a place in a filter's result to the same place in its
 * first input, so that a file's placement and scale can follow the picture. Pixel (x, y) covers the square from (x, y) to
 * (x + 1, y + 1). The method takes, by name, whatever the filter's {@link OutputSize} method may.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface ToInput {}

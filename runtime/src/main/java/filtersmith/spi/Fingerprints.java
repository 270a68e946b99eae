package filtersmith.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the class that is generated for a kernel library. Since it changes with the library's bodies, it also makes
 * build tools that compare only signatures recompile the library's users.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Fingerprints {
    /** For each member, its name, an equals sign, and a digest of its source without comments and spaces. */
    String[] value();
}

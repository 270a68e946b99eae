package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class, record or enum whose helpers, tables and nested records kernels may use from any file, module or jar.
 * Compile it with the processor, which checks all its members that are not private, and stores its file's source
 * beside its class. Methods with {@code @Override} are left to the host.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.CLASS)
public @interface KernelLibrary {}

package filtersmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method of a {@link Filter} class that checks or prepares the kernel's arguments. It is ordinary Java,
 * run once on the host, and returns {@code XFilter.create(...)} of the kernel's masks and values. The generated class
 * then offers each such method under its own name, in place of the plain {@code of}.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Factory {}

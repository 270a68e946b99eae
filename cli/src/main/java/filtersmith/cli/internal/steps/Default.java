package filtersmith.cli.internal.steps;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What a factory's parameter is when a step leaves it out. One with no fixed default is an {@link Optional}. */
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.RUNTIME)
@interface Default {
    /** The value, as a user would type it. */
    String value();
}

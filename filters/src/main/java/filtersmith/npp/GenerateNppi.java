package filtersmith.npp;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes the codegen module write {@link Nppi} and {@link NppiAnyBorder}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
@interface GenerateNppi {}

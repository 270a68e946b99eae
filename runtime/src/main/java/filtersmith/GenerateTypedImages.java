package filtersmith;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes the codegen module write {@code Image8uC1} to {@code Image64fAC4}, and {@code TypedImages}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
@interface GenerateTypedImages {}

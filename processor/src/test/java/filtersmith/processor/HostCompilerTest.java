package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** The processor among build tools' wrappers, and among other processors. */
class HostCompilerTest {
    private static final List<JavaFileObject> SOURCES = List.of(Build.source(
            "One", "@Filter class One { @Kernel static int apply(@Radius(0) IntWindow in) { return 1; } }"));

    /** A stand-in with the name and the method of the class in IntelliJ's builder. */
    private static final String INTELLIJ = """
            import java.lang.reflect.*;
            public class APIWrappers {
              record Handler(Object inner) implements InvocationHandler {
                public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
                  return method.invoke(inner, arguments);
                }
              }
              static Object wrap(Class<?> type, Object inner) {
                return Proxy.newProxyInstance(APIWrappers.class.getClassLoader(), new Class<?>[] {type}, new Handler(inner));
              }
              public static <T> T unwrap(Class<? extends T> type, T wrapper) {
                return Proxy.isProxyClass(wrapper.getClass()) && Proxy.getInvocationHandler(wrapper) instanceof Handler h
                    ? type.cast(h.inner) : null;
              }
            }
            """;

    @Test
    void intellijsEnvironmentIsUnwrapped() {
        String name = "org.jetbrains.jps.javac.APIWrappers";
        Build intellij = Build.of(Build.source(name, INTELLIJ));

        Build build = wrappedIn(
                inner -> (ProcessingEnvironment) intellij.call(name, "wrap", ProcessingEnvironment.class, inner));

        assertThat(build.assertClean().generated("One.cu")).contains("return 1;");
    }

    @Test
    void anEnvironmentWithoutTreesGetsOneClearMessage() {
        Build build = wrappedIn(inner ->
                proxy(ProcessingEnvironment.class, (proxy, method, arguments) -> method.invoke(inner, arguments)));

        assertThat(build.messages()).hasSize(1);
        assertThat(build.messages().get(0)).containsMatch("^\\[NeedsJavac].*Eclipse");
    }

    @Test
    void aConstantMayComeFromAnotherProcessor() {
        Build build = Build.with(
                List.of(new ConstantWriter(), new FilterProcessor()),
                List.of(Build.source(
                        "late.Waits",
                        "@Filter class Waits { @Kernel static int apply(IntWindow in) { return Late.VALUE; } }")));

        assertThat(build.assertClean().generated("late/Waits.cu")).contains("return 42;");
    }

    private static Build wrappedIn(UnaryOperator<ProcessingEnvironment> wrapper) {
        Processor real = new FilterProcessor();
        Processor wrapped = proxy(
                Processor.class,
                (proxy, method, arguments) -> method.getName().equals("init")
                        ? method.invoke(real, wrapper.apply((ProcessingEnvironment) arguments[0]))
                        : method.invoke(real, arguments));
        return Build.with(List.of(wrapped), SOURCES);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(HostCompilerTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @SupportedAnnotationTypes("filtersmith.Filter")
    private static final class ConstantWriter extends AbstractProcessor {
        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!annotations.isEmpty()) {
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("late.Late").openWriter()) {
                    out.write("package late; interface Late { int VALUE = 42; }");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }
}

package filtersmith;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What Java remembers of a graph's method. A lambda or method reference tells it only in its serialized form. */
final class MethodFacts {
    private static final ClassValue<AtomicReference<Class<?>>> INPUT_TYPES = new ClassValue<>() {
        @Override
        protected AtomicReference<Class<?>> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private MethodFacts() {}

    static Class<?> inputType(Graph.Body<?, ?> body) {
        return INPUT_TYPES.get(body.getClass()).updateAndGet(known -> known != null ? known : declaredInput(body));
    }

    private static Class<?> declaredInput(Graph.Body<?, ?> body) {
        SerializedLambda lambda = lambda(body);
        if (lambda != null) {
            return MethodType.fromMethodDescriptorString(
                            lambda.getInstantiatedMethodType(), body.getClass().getClassLoader())
                    .parameterType(0);
        }
        return Arrays.stream(body.getClass().getMethods())
                .filter(method -> method.getName().equals("apply") && method.getParameterCount() == 1)
                .min(Comparator.comparing(Method::isBridge))
                .orElseThrow()
                .getParameterTypes()[0];
    }

    /** Returns text such as {@code Corners::harris}. */
    static String name(Graph.Body<?, ?> body) {
        SerializedLambda lambda = lambda(body);
        if (lambda == null) {
            return body.getClass().getName();
        }
        String owner = lambda.getImplClass().substring(lambda.getImplClass().lastIndexOf('/') + 1);
        String method = lambda.getImplMethodName();
        return method.startsWith("lambda$") ? "a lambda in " + owner : owner + "::" + method;
    }

    static boolean same(Graph.Body<?, ?> one, Graph.Body<?, ?> other) {
        return one.equals(other) || Arrays.deepEquals(identity(one), identity(other));
    }

    private static Object[] identity(Graph.Body<?, ?> body) {
        SerializedLambda lambda = lambda(body);
        if (lambda == null) {
            return new Object[] {body};
        }
        Object[] captures = new Object[lambda.getCapturedArgCount()];
        Arrays.setAll(captures, lambda::getCapturedArg);
        return new Object[] {
            body.getClass().getClassLoader(),
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            captures
        };
    }

    /** Starts to serialize it, which works in any module, and stops before any capture is written. */
    private static @Nullable SerializedLambda lambda(Graph.Body<?, ?> body) {
        AtomicReference<Object> form = new AtomicReference<>();
        try (ObjectOutputStream stream = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object object) {
                form.set(object);
                return "";
            }
        }) {
            stream.writeObject(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return form.get() instanceof SerializedLambda lambda ? lambda : null;
    }
}

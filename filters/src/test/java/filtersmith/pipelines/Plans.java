package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.truth.StringSubject;
import filtersmith.DryBackend;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Grouping;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;

/** Helps to test plans. */
final class Plans {
    private Plans() {}

    /** Takes the text of a plan, and leaves out its bytes. */
    static StringSubject assertPasses(String plan) {
        return assertThat(plan.replaceAll(" \\(reads [^)]*\\)", ""));
    }

    /** Returns a back end that runs nothing, and groups as it is told. */
    static Backend grouped(Grouping<?> grouping, Consumer<Call> listener) {
        Backend dry = new DryBackend(listener);
        return (Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(),
                new Class<?>[] {Backend.class},
                (self, method, arguments) ->
                        method.getName().equals("grouping") ? grouping : method.invoke(dry, arguments));
    }
}

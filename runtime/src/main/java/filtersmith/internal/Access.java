package filtersmith.internal;

import static java.util.Objects.requireNonNull;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Mask;
import filtersmith.spi.GeneratedFilter;
import filtersmith.spi.NumberKind;
import java.lang.invoke.MethodHandles;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Leads from the public classes to what lies behind them, so that no internal type shows in their signatures. */
public final class Access {
    /** What only the public package can do. */
    public interface Bridge {
        Backend backend(Device device);

        Device device(Backend backend);

        View view(Image image);

        Image image(Device device, View view, boolean owner);

        Image alias(Image owner, View view);

        BorderRule rule(Border border);

        Object window(NumberKind kind, Pixels pixels, Mask mask, int x, int y, int channel);

        Object sampler(NumberKind kind, Pixels pixels, int channel);
    }

    private static volatile @Nullable Bridge bridge;
    private static volatile @Nullable Function<GeneratedFilter, Binding> bindings;

    private Access() {}

    /** Called by {@link Device}'s initialiser. */
    public static void install(Bridge implementation) {
        bridge = implementation;
    }

    /** Called by {@link GeneratedFilter}'s initialiser. */
    public static void installBindings(Function<GeneratedFilter, Binding> implementation) {
        bindings = implementation;
    }

    /** Returns the back end of a device that is still open. */
    public static Backend backend(Device device) {
        return bridge().backend(device);
    }

    /** Returns a device that owns this back end. */
    public static Device device(Backend backend) {
        return bridge().device(backend);
    }

    /** Returns the pixels of an image that is still open. Keep the image reachable while using them. */
    public static View view(Image image) {
        return bridge().view(image);
    }

    /** Returns an image over memory that someone else frees. */
    public static Image image(Device device, View view) {
        return bridge().image(device, view, false);
    }

    /** Returns an image over part of another's memory. Like a region, it keeps the owner alive and closes with it. */
    public static Image image(Image owner, View view) {
        return bridge().alias(owner, view);
    }

    /** Returns an image that frees the view's memory when it is closed or forgotten. */
    public static Image adopt(Device device, View view) {
        return bridge().image(device, view, true);
    }

    public static BorderRule rule(Border border) {
        return bridge().rule(border);
    }

    public static Binding binding(GeneratedFilter filter) {
        return requireNonNull(bindings).apply(filter);
    }

    /** Returns an IntWindow, FloatWindow or DoubleWindow anchored on a pixel. */
    public static Object window(NumberKind kind, Pixels pixels, Mask mask, int x, int y, int channel) {
        return bridge().window(kind, pixels, mask, x, y, channel);
    }

    /** Returns an IntSampler, FloatSampler or DoubleSampler. */
    public static Object sampler(NumberKind kind, Pixels pixels, int channel) {
        return bridge().sampler(kind, pixels, channel);
    }

    private static Bridge bridge() {
        if (bridge == null) {
            try {
                MethodHandles.lookup().ensureInitialized(Device.class);
            } catch (IllegalAccessException e) {
                throw new LinkageError("Device is public, yet cannot be reached.", e);
            }
        }
        return requireNonNull(bridge);
    }
}

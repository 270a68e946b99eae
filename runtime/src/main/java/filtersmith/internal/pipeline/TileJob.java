package filtersmith.internal.pipeline;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.TiledFilter;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Dispatcher;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import filtersmith.internal.copy.Fills;
import filtersmith.spi.InputDefinition.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one tile at a time through a stretch.
 *
 * @param output the variant and size of the whole result, and its place in its parent
 * @param existing the result's pixels, if the caller gave them; an AC4 image keeps their alpha
 */
record TileJob(
        Stretch stretch,
        List<Origin> inputs,
        View output,
        @Nullable Origin existing,
        TiledFilter.Sink sink) {

    /** Works through tiles on one device, where it keeps what samplers read. */
    final class OnDevice implements AutoCloseable {
        private final Device device;
        private final Backend backend;
        private final @Nullable Image[] sampled = new Image[inputs.size()];
        private final List<Image> ofTile = new ArrayList<>();

        OnDevice(Device device) {
            this.device = device;
            backend = Access.backend(device);
        }

        void filter(Area tile) throws IOException {
            Area computed = tile.grown(stretch.laterHalo()).within(Area.of(output.width(), output.height()));
            try {
                List<Image> parts = new ArrayList<>();
                for (int i = 0; i < inputs.size(); i++) {
                    parts.add(stretch.first().kindOf(i) == Kind.SAMPLER ? sampled(i) : window(i, computed));
                }
                Image destination = destination(parts.get(0), computed);
                Image result = stretch.pipeline().run(parts, destination, shift(parts, computed));
                ofTile.add(result);
                sink.write(tile.x(), tile.y(), tile.in(result, computed));
            } finally {
                ofTile.forEach(Image::close);
                ofTile.clear();
            }
        }

        private Image sampled(int index) throws IOException {
            Origin input = inputs.get(index);
            View view = input.view();
            Image whole = sampled[index];
            if (whole == null) {
                whole = allocate(view, input.parent());
                sampled[index] = whole;
                input.read(input.parent(), whole);
            }
            return whole.roi(view.x(), view.y(), view.width(), view.height());
        }

        /** Returns the region under the computed area, in an image that has its neighbours or ends where the parent does. */
        private Image window(int index, Area computed) throws IOException {
            Origin input = inputs.get(index);
            boolean half = stretch.first().kindOf(index) == Kind.HALF_SIZE_WINDOW;
            Area region = (half ? computed.halved() : computed)
                    .moved(input.view().x(), input.view().y());
            Halo halo = stretch.first().haloOf(index);
            Area held = halo.wraps() ? region.grown(halo) : region.grown(halo).within(input.parent());
            Image image = allocate(input.view(), held);
            ofTile.add(image);
            input.read(held, image);
            return region.in(image, held);
        }

        /** Returns null where the steps can allocate it, and so pass alpha on as they would for the whole. */
        private @Nullable Image destination(Image firstInput, Area computed) throws IOException {
            if (existing == null && stretch.first().kindOf(0) != Kind.SAMPLER) {
                return null;
            }
            Image destination = allocate(output, computed);
            ofTile.add(destination);
            if (output.layout() != Layout.AC4) {
                return destination;
            }
            if (existing != null) {
                existing.read(computed.moved(output.x(), output.y()), destination);
            } else if (Dispatcher.lendsAlpha(Access.view(firstInput), output)) {
                Image lent = computed.in(firstInput, Area.of(output.width(), output.height()));
                backend.copy(Access.view(lent).rows(), Access.view(destination).rows());
            } else {
                Fills.opaque(backend, Access.view(destination));
            }
            return destination;
        }

        private Shift shift(List<Image> parts, Area computed) {
            for (int i = 0; i < parts.size(); i++) {
                if (stretch.first().kindOf(i) == Kind.WINDOW) {
                    View whole = inputs.get(i).view();
                    View part = Access.view(parts.get(i));
                    return new Shift(
                            whole.x() + computed.x() - part.x(),
                            whole.y() + computed.y() - part.y(),
                            computed.x(),
                            computed.y());
                }
            }
            // With no window, positions count in the step's own destination.
            boolean writesOutput = stretch.pipeline().steps().size() == 1;
            return new Shift(
                    computed.x() + (writesOutput ? output.x() : 0),
                    computed.y() + (writesOutput ? output.y() : 0),
                    computed.x(),
                    computed.y());
        }

        private Image allocate(View model, Area area) {
            View outline = Views.outline(model.type(), model.layout(), area.width(), area.height());
            return Access.adopt(device, Views.allocateTemporary(backend, outline));
        }

        @Override
        public void close() {
            for (Image image : sampled) {
                if (image != null) {
                    image.close();
                }
            }
        }
    }
}

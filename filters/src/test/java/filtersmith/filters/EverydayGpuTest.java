package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class EverydayGpuTest extends EverydayCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    /** Pairs each type with one layout, and uses every layout, since all variants would take a thousand kernels. */
    @Override
    void compare(ImageFilter filter, Device on, double tolerance) {
        FilterDefinition definition =
                Backstage.binding((GeneratedFilter) filter).definition();
        List<PixelType> types = definition.types();
        List<Layout> layouts = definition.layouts();
        IntStream.range(0, Math.max(types.size(), layouts.size()))
                .parallel()
                .forEach(i -> assertThat(Backstage.compare(
                                filter,
                                on,
                                tolerance,
                                types.get(i % types.size()),
                                layouts.get((i + 1) % layouts.size()),
                                Backstage.scenesOfOnePlacement(
                                        i + filter.toString().hashCode())))
                        .isEqualTo(Scene.standard().size()));
    }
}

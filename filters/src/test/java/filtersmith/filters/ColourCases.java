package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.GeneratedFilter;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.check.Scene;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The colour filters on one device. */
abstract class ColourCases extends OnDevice {
    private static final float[] RISING = {0, 10, 250};
    private static final float[] FALLING = {255, 100.5f, 0};

    static List<ImageFilter> all() {
        return List.of(
                RgbToHsvFilter.of(),
                HsvToRgbFilter.of(180),
                RgbToLabFilter.of(),
                LabToRgbFilter.of(),
                RgbToYCbCrFilter.of(YuvMatrix.BT709, YuvRange.LIMITED),
                YCbCrToRgbFilter.of(),
                SrgbToLinearFilter.of(),
                LinearToSrgbFilter.of(),
                PremultiplyFilter.of(),
                UnpremultiplyFilter.of(),
                LookUpFilter.of(FALLING),
                ChannelLookUpFilter.of(RISING, FALLING, RISING),
                ColourMapFilter.of(ColourScale.VIRIDIS));
    }

    /** Each type meets one layout, and the filters take turns, to keep the kernels few. */
    @Test
    void theyHaveTheReferenceBits() {
        List<Scene> scenes = List.of(new Scene(67, 9, Scene.Placement.REGIONS, Border.REPLICATE));
        onAllCores(all(), (own, filter) -> {
            FilterDefinition definition = ((GeneratedFilter) filter).definition();
            List<Layout> layouts = definition.layouts();
            int turn = all().indexOf(filter);
            for (PixelType type : types(definition, turn)) {
                Layout layout = layouts.get(turn++ % layouts.size());
                assertThat(Backstage.compare(filter, own, 0, type, layout, scenes))
                        .isEqualTo(scenes.size());
            }
        });
    }

    abstract List<PixelType> types(FilterDefinition definition, int turn);
}

package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import filtersmith.PixelType;
import filtersmith.spi.FilterDefinition;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class ColourGpuTest extends ColourCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }

    @Override
    List<PixelType> types(FilterDefinition definition, int turn) {
        return List.of(definition.types().get(turn % definition.types().size()));
    }
}

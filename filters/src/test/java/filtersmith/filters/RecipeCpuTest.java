package filtersmith.filters;

import filtersmith.Device;
import filtersmith.FilterCheck;
import org.junit.jupiter.api.Test;

final class RecipeCpuTest extends RecipeCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    /** This also tries tiles, which hold the samplers to what they say they read. */
    @Test
    void thePyramidsKernelsMatchTheReference() {
        FilterCheck.matchesReference(PyramidDownFilter.of(), device);
        FilterCheck.matchesReference(PyramidUpFilter.of(), device);
    }
}

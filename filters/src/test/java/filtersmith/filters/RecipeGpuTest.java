package filtersmith.filters;

import static filtersmith.schedules.Hardware.cudaOrSkip;

import filtersmith.Device;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class RecipeGpuTest extends RecipeCases {
    @Override
    protected Device open() {
        return cudaOrSkip();
    }
}

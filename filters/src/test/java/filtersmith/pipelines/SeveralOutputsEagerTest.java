package filtersmith.pipelines;

import filtersmith.Backstage;
import filtersmith.Device;

/** Here all the outputs of a kernel are one pass. */
final class SeveralOutputsEagerTest extends SeveralOutputsCases {
    @Override
    protected Device open() {
        return Backstage.device(new EagerBackend());
    }
}

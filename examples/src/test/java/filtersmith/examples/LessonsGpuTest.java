package filtersmith.examples;

import static org.junit.jupiter.api.Assumptions.abort;

import filtersmith.Device;
import filtersmith.DeviceException;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
final class LessonsGpuTest extends LessonCases {
    @Override
    Device open() {
        try {
            return Device.cuda();
        } catch (DeviceException missing) {
            return abort(missing.getMessage());
        }
    }
}

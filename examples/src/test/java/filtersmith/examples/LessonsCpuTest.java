package filtersmith.examples;

import filtersmith.Device;

final class LessonsCpuTest extends LessonCases {
    @Override
    Device open() {
        return Device.cpu();
    }
}

package demo;

import filtersmith.Device;
import filtersmith.Image8uC1;
import java.util.Arrays;

public final class Main {
    public static void main(String[] args) {
        SharpenFilter sharpen = SharpenFilter.of(0.5f);
        try (Device device = Device.best();
                Image8uC1 edge = Image8uC1.from(new byte[] {40, 40, 80, 80}, 4, 1, device);
                Image8uC1 sharper = sharpen.apply(edge)) {
            System.out.println(Arrays.toString(sharper.toArray()) + " on " + device.name());
        }
    }
}

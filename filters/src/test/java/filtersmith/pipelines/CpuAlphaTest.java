package filtersmith.pipelines;

import static filtersmith.Layout.AC4;
import static filtersmith.PixelType.F32;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.ConvertTo16sFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo64fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GrayFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class CpuAlphaTest {
    private static final List<ImageFilter> CONVERSIONS = List.of(
            ConvertTo8uFilter.of(1, 0),
            ConvertTo16uFilter.of(1, 0),
            ConvertTo16sFilter.of(1, 0),
            ConvertTo32fFilter.of(1, 0),
            ConvertTo64fFilter.of(1, 0));

    @ParameterizedTest
    @EnumSource
    void theCpuRescalesEveryAlphaAsTheReferenceDoes(PixelType type) {
        // Any bits, and so NaN too; and for floating types, fractions of opaque as well.
        Random random = new Random(3);
        byte[] content = new byte[2501 * 9 * 4 * type.bytes()];
        random.nextBytes(content);
        for (int at = 3 * type.bytes(); !type.isInteger() && at < content.length; at += 8 * type.bytes()) {
            ByteBuffer sample = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
            if (type == F32) {
                sample.putFloat(at, random.nextInt(511) / 510f);
            } else {
                sample.putDouble(at, random.nextInt(511) / 510.0);
            }
        }
        try (Device cpu = Device.cpu(2);
                Device reference = Device.reference()) {
            Image input = Image.allocate(type, AC4, 2501, 9, cpu);
            input.copyFrom(ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN));
            Image plain = Pixels.copyOf(input, reference).roi(1, 2, 2499, 7);
            for (ImageFilter conversion : CONVERSIONS) {
                for (ImageFilter filter :
                        List.of(conversion, conversion.then(GrayFilter.ofRgb()).then(ToAc4Filter.of()))) {
                    Pixels.assertSame(filter, filter.run(input.roi(1, 2, 2499, 7)), filter.run(plain));
                }
            }
        }
    }
}

package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.U8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image8uC4;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.TiledFilter;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.AddFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class SerializationTest {
    private static final ImageFilter BLUR = GaussianFilter.ofSize(5, 1.5).withBorder(Border.constant(1, 2, 3));

    private static Graph<Image, Image> blurred(int times) {
        return Graph.of((Image in) -> {
            Image image = in;
            for (int i = 0; i < times; i++) {
                image = BLUR.run(image);
            }
            return image;
        });
    }

    static List<Object> values() {
        return List.of(
                Mask.rectangle(3000, 2000).withAnchor(1, 2),
                Mask.disk(4),
                Border.constant(7),
                BLUR,
                SlopeFilter.of().withBorder(Border.WRAP),
                SlopeFilter.of().dy().then(BLUR),
                ZoomFilter.of(2, 3, 1).only(C3).then(TurnFilter.of()),
                ErodeFilter.of(Mask.cross(3, 5)).only(C3),
                MorphologyFilter.topHat(Mask.disk(2)).withBorder(Border.WRAP),
                BLUR.then(MorphologyFilter.open(Mask.square(3))).then(blurred(1)),
                blurred(2).withBorder(Border.MIRROR));
    }

    @ParameterizedTest
    @MethodSource("values")
    void itComesBackEqualAndWorks(Object value) throws Exception {
        byte[] unused = bytesOf(value);
        Object copy = copyOf(value);
        assertThat(copy).isEqualTo(value);
        assertThat(copy.hashCode()).isEqualTo(value.hashCode());
        if (value instanceof ImageFilter filter) {
            try (Device cpu = Device.cpu(1)) {
                Image image = RandomChain.noise(U8, C3, 20, 10, 1, cpu);
                Pixels.assertSame(filter, ((ImageFilter) copy).run(image), filter.run(image));
            }
        }
        // What it was made from is all that is written, however it has been used.
        assertThat(bytesOf(value)).isEqualTo(unused);
        assertThat(unused.length).isLessThan(4000);
    }

    @Test
    void namedBordersStayThemselves() throws Exception {
        assertThat(copyOf(Border.WRAP)).isSameInstanceAs(Border.WRAP);
    }

    @Test
    void aYuvFilterKeepsItsLayout() throws Exception {
        ImageFilter toRgba = YuvConversion.of(YuvMatrix.BT709, YuvRange.FULL).toRgbFilter(Format.NV12, C4);
        try (Device cpu = Device.cpu(1)) {
            ImageFilter copy = (ImageFilter) copyOf(toRgba);
            assertThat(copy).isEqualTo(toRgba);
            assertThat(copy.run(Yuv420Image.allocate(Format.NV12, 4, 4, cpu).planes()))
                    .isInstanceOf(Image8uC4.class);
        }
    }

    @Test
    void graphsDifferByWhatTheyCapture() {
        assertThat(blurred(2)).isEqualTo(blurred(2));
        assertThat(blurred(2)).isNotEqualTo(blurred(3));
    }

    @Test
    void whatHoldsADeviceOrAnImageIsRefused() {
        try (Device cpu = Device.cpu(1)) {
            Image flat = Image.allocate(U8, C1, 2, 2, cpu);
            for (Object bound : List.of(
                    Graph.of((Image in) -> AddFilter.of().run(List.of(in, flat))),
                    BLUR.then(TiledFilter.of(BLUR, List.of(cpu))))) {
                assertThrows(NotSerializableException.class, () -> bytesOf(bound));
            }
        }
    }

    @Test
    void aMeasurementComesBackEqualAndWorks() throws IOException, ClassNotFoundException {
        ProfileFilter profile = ProfileFilter.of(7).withBorder(Border.WRAP);
        Graph<Image, ProfileFilter.Result<Image>> blurred = BLUR.then(profile);
        assertThat(copyOf(profile)).isEqualTo(profile);
        assertThat(copyOf(blurred)).isEqualTo(blurred);
        try (Device device = Device.cpu(1)) {
            Image image = RandomChain.noise(PixelType.U8, Layout.C3, 9, 7, 1, device);
            assertThat(Numbers.of(((ProfileFilter) copyOf(profile)).run(BLUR.run(image))))
                    .isEqualTo(Numbers.of(blurred.apply(image)));
        }
    }

    private static byte[] bytesOf(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    private static Object copyOf(Object value) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(new ByteArrayInputStream(bytesOf(value))).readObject();
    }
}

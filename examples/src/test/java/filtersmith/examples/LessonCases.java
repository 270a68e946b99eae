package filtersmith.examples;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.Image8uC4;
import filtersmith.ImageFilter;
import filtersmith.IntWindow;
import filtersmith.Mask;
import filtersmith.examples.pictures.Camera;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.BoundingBox;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.filters.ObjectRow;
import filtersmith.filters.ThresholdFilter;
import java.awt.image.Raster;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What each lesson must give, on any device. The scenes are made up, so the truth behind each is known. */
abstract class LessonCases {
    private static final Raster PHOTO = Pictures.sample().getRaster();
    private static final int WIDTH = PHOTO.getWidth();
    private static final int HEIGHT = PHOTO.getHeight();

    private interface Truth {
        double at(int x, int y, int channel);
    }

    Device device;

    abstract Device open();

    @BeforeEach
    final void openDevice() {
        device = open();
    }

    @AfterEach
    final void closeDevice() {
        if (device != null) {
            device.close();
        }
    }

    @Test
    void sharpenAddsHalfTheDifferenceFromEachNeighbour() {
        Truth sharpened = (x, y, c) -> {
            int around = mirrored(x - 1, y, c) + mirrored(x + 1, y, c) + mirrored(x, y - 1, c) + mirrored(x, y + 1, c);
            return Math.max(0, Math.min(255, Math.rint(3 * mirrored(x, y, c) - around / 2.0)));
        };
        assertThat(countWrong(Lesson01Sharpen.run(device), sharpened, 0)).isEqualTo(0);
    }

    @Test
    void flatFieldRecoversTheScene() {
        Truth scene = (x, y, c) -> 200 * PHOTO.getSample(x, y, c);
        assertThat(countWrong(Camera.rawFrame(device), scene, 200)).isGreaterThan(700_000);
        assertThat(countWrong(Lesson02FlatField.run(device), scene, 2)).isEqualTo(0);
    }

    @Test
    void eachWindowShowsItsOwnTissues() {
        // Air, lung, nodule, fat, muscle, heart and bone.
        int[][] places = {{5, 5}, {180, 200}, {160, 260}, {40, 225}, {65, 225}, {325, 185}, {300, 325}};
        assertThat(grays(Lesson03WindowLevel.run(device, 40, 400), places))
                .containsExactly(0, 0, 0, 38, 128, 185, 255)
                .inOrder();
        assertThat(grays(Lesson03WindowLevel.run(device, -600, 1500), places))
                .containsExactly(60, 90, 136, 213, 236, 252, 255)
                .inOrder();
    }

    @Test
    void demosaicAveragesTheNearestSamplesOfEachColour() {
        Truth bilinear = (x, y, c) -> {
            if (x % 2 + y % 2 == c) {
                return PHOTO.getSample(x, y, c);
            }
            return Math.rint(IntStream.range(0, 9)
                    .filter(i -> ((x + i % 3 - 1) & 1) + ((y + i / 3 - 1) & 1) == c)
                    .map(i -> mirrored(x + i % 3 - 1, y + i / 3 - 1, c))
                    .average()
                    .orElseThrow());
        };
        Image8uC3 whole = Lesson04Demosaic.run(device);
        assertThat(countWrong(whole, bilinear, 0)).isEqualTo(0);
        assertThat(DemosaicFilter.of()
                        .apply(Camera.mosaic(device).roi(101, 203, 50, 40))
                        .toArray())
                .isEqualTo(whole.roi(101, 203, 50, 40).toArray());
    }

    @Test
    void chromaKeyClearsTheScreenAndKeepsTheSubject() {
        Raster keyed = raster(Lesson05ChromaKey.run(device));
        assertThat(keyed.getSample(0, 0, 3)).isEqualTo(0);
        assertThat(keyed.getSample(599, 449, 3)).isEqualTo(0);
        assertThat(keyed.getPixel(330, 330, new int[4]))
                .isEqualTo(new int[] {mirrored(330, 330, 0), mirrored(330, 330, 1), mirrored(330, 330, 2), 255});
        Image8uC3 fringe = Image8uC3.from(new byte[] {50, 90, 30}, 1, 1, device);
        assertThat(ChromaKeyFilter.of(20, 100).apply(fringe).toArray()).isEqualTo(new byte[] {50, 50, 30, (byte) 191});
    }

    @Test
    void sauvolaFindsExactlyTheInkWhereOneLevelCannot() {
        Truth ink = (x, y, c) -> Scenes.isInk(x, y) ? 0 : 255;
        assertThat(countWrong(Lesson06Sauvola.run(device), ink, 0)).isEqualTo(0);
        assertThat(countWrong(ThresholdFilter.binary(100, 255).apply(Scenes.page(device)), ink, 0))
                .isGreaterThan(10_000);
    }

    @Test
    void hotPixelsGoAndNearlyAllElseStays() {
        Truth scene = (x, y, c) -> Math.floor(PHOTO.getSample(x, y, c) / 2.0);
        int hot = countWrong(Camera.longExposure(device), scene, 0);
        Image8uC3 mended = Lesson07HotPixels.run(device);
        assertThat(hot).isGreaterThan(1500);
        assertThat(countWrong(mended, (x, y, c) -> 64, 64)).isEqualTo(0);
        assertThat(countWrong(mended, scene, 0)).isLessThan(hot);
    }

    @Test
    void aKernelIsAnOrdinaryMethod() {
        IntWindow window = IntWindow.of(new int[][] {{10, 80, 30}, {255, 141, 20}, {60, 40, 50}});
        assertThat(Lesson07HotPixels.HotPixels.apply(window, 60)).isEqualTo(45);
        assertThat(Lesson07HotPixels.HotPixels.apply(window, 61)).isEqualTo(141);
    }

    @Test
    void undistortedLinesAreStraight() {
        Truth chart = (x, y, c) -> Math.min(Math.abs(x % 50 - 24.5), Math.abs(y % 50 - 24.5)) < 1 ? 30 : 230;
        Raster straight = raster(Lesson08Undistort.run(device));
        // A line's soft edge takes the four pixels on each side of its middle two.
        Truth butSoftEdges =
                (x, y, c) -> chart.at(x, y, c) == 230 && Math.min(Math.abs(x % 50 - 24.5), Math.abs(y % 50 - 24.5)) < 5
                        ? straight.getSample(x, y, c)
                        : chart.at(x, y, c);
        assertThat(countWrong(Lesson08Undistort.run(device), butSoftEdges, 10)).isEqualTo(0);
        assertThat(countWrong(Camera.bentChart(device), butSoftEdges, 10)).isGreaterThan(30_000);
    }

    @Test
    void hillshadeIsBlackInTheHolesAlone() {
        float[] heights = Scenes.terrain(device).toArray();
        byte[] shades = Lesson09Hillshade.run(device).toArray();
        int[] holes = IntStream.range(0, heights.length)
                .filter(i -> !(heights[i] >= 0))
                .toArray();
        assertThat(holes.length).isGreaterThan(5000);
        assertThat(IntStream.range(0, shades.length).filter(i -> shades[i] == 0).toArray())
                .isEqualTo(holes);
    }

    @Test
    void hillshadeLightsSlopesByTheirAngleAndIgnoresHoles() {
        assertThat(shadeOfMiddle(5, 5, 5, 5, 5, 5, 5, 5, 5)).isEqualTo(181);
        assertThat(shadeOfMiddle(5, Scenes.NO_DATA, 5, 5, 5, Float.NaN, 5, 5, 5))
                .isEqualTo(181);
        // 45 degrees towards the west, the north and the east: 1 + 254 * (0.5 +- sqrt(2) / 4).
        assertThat(shadeOfMiddle(0, 1, 2, 0, 1, 2, 0, 1, 2)).isEqualTo(218);
        assertThat(shadeOfMiddle(0, 0, 0, 1, 1, 1, 2, 2, 2)).isEqualTo(218);
        assertThat(shadeOfMiddle(2, 1, 0, 2, 1, 0, 2, 1, 0)).isEqualTo(38);
    }

    @Test
    void theShearingCopyIsRefusedAndTheOthersLandInPlace() {
        Image8uC4 picture = Image8uC4.from(Pictures.sample(), device);
        byte[] buffer = picture.toArray();
        assertThat(Lesson10ShearedCopy.mistake(picture, buffer)).containsMatch("598x448.*600x450");
        assertThat(buffer).isEqualTo(picture.toArray());

        Truth inner = (x, y, c) -> boxMean(x, y, c, x % (WIDTH - 1) == 0 || y % (HEIGHT - 1) == 0 ? 0 : 1);
        Lesson10ShearedCopy.blurInner(picture, buffer);
        assertThat(countWrong(Image8uC4.from(buffer, WIDTH, HEIGHT, device), inner, 0))
                .isEqualTo(0);
        Lesson10ShearedCopy.blurAll(picture, buffer);
        assertThat(countWrong(Image8uC4.from(buffer, WIDTH, HEIGHT, device), (x, y, c) -> boxMean(x, y, c, 1), 0))
                .isEqualTo(0);
        Lesson10ShearedCopy.blurInnerInPlace(picture);
        assertThat(countWrong(picture, inner, 0)).isEqualTo(0);
    }

    @Test
    void aFrameNeedsNoStepsAndAWrongOneIsNamed() {
        byte[] i420 = Scenes.colourBars(1920, 1080);
        Raster bgr = raster(Lesson11VideoFrame.toBgr(i420, device));
        int[] colours = {0xFFFFFF, 0xFFFF00, 0x00FFFF, 0x00FF00, 0xFF00FF, 0xFF0000, 0x0000FF, 0x000000};
        for (int x = 0; x < 1920; x++) {
            for (int channel = 0; channel < 3; channel++) {
                assertThat(bgr.getSample(x, x % 1080, channel))
                        .isWithin(1)
                        .of((colours[x / 240] >> (8 * channel)) & 0xFF);
            }
        }
        assertThat(Lesson11VideoFrame.throughNppi(i420, new int[] {1920, 960, 960}, 1920, device))
                .containsMatch("NPP_STEP_ERROR.*destination.*1920.*1920, 960, 960.*5760");
        assertThat(Lesson11VideoFrame.throughNppi(i420, new int[] {1920, 480, 480}, 5760, device))
                .containsMatch("NPP_STEP_ERROR.*U plane.*480.*960");
        assertThat(Lesson11VideoFrame.throughNppi(i420, new int[] {1920, 960, 960}, 5760, device))
                .isEqualTo("NPP_SUCCESS");
    }

    @Test
    void theSlidingBoxIsThePlainOne() {
        Image8uC4 picture = Image8uC4.from(Pictures.sample(), device);
        assertThat(countWrong(Lesson12BoxBlur.sliding(picture, 2), (x, y, c) -> boxMean(x, y, c, 2), 0))
                .isEqualTo(0);
        Image8uC4 corner = picture.roi(560, 420, 40, 30);
        for (int radius : new int[] {0, 2, 7, 40}) {
            assertThat(Lesson12BoxBlur.sliding(corner, radius).toArray())
                    .isEqualTo(Lesson12BoxBlur.plain(corner, radius).toArray());
        }
        assertThat(Lesson12BoxBlur.mistake(corner, 7)).containsMatch("PlainBox.*outside");
    }

    @Test
    void theVideosLastFrameIsItsSoftenedBars() {
        byte[] bars = Scenes.colourBars(Lesson13Pipeline.WIDTH, Lesson13Pipeline.HEIGHT);
        Raster last = raster(Lesson13Pipeline.run(List.of(new byte[bars.length], bars), device));
        // The middle of the yellow bar: 255 and 0, times 0.8, plus 30.
        assertThat(last.getSample(120, 180, 0)).isWithin(1).of(234);
        assertThat(last.getSample(120, 180, 2)).isWithin(1).of(30);
    }

    private int shadeOfMiddle(float... heights) {
        return HillshadeFilter.of(1, Scenes.NO_DATA)
                        .apply(Image32fC1.from(heights, 3, 3, device))
                        .toArray()[4]
                & 0xFF;
    }

    private static int mirrored(int x, int y, int channel) {
        return PHOTO.getSample(
                Math.min(Math.abs(x), 2 * (WIDTH - 1) - x), Math.min(Math.abs(y), 2 * (HEIGHT - 1) - y), channel);
    }

    private static int boxMean(int x, int y, int channel, int radius) {
        int sum = 0;
        for (int row = y - radius; row <= y + radius; row++) {
            for (int column = x - radius; column <= x + radius; column++) {
                sum += channel == 3
                        ? 255
                        : PHOTO.getSample(
                                Math.max(0, Math.min(WIDTH - 1, column)),
                                Math.max(0, Math.min(HEIGHT - 1, row)),
                                channel);
            }
        }
        return (int) Math.rint(sum / Math.pow(2 * radius + 1, 2));
    }

    private static List<Integer> grays(Image image, int[][] places) {
        Raster raster = raster(image);
        return Arrays.stream(places)
                .map(place -> raster.getSample(place[0], place[1], 0))
                .toList();
    }

    private static int countWrong(Image image, Truth truth, double tolerance) {
        Raster raster = raster(image);
        int wrong = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                for (int channel = 0; channel < raster.getNumBands(); channel++) {
                    wrong += Math.abs(raster.getSample(x, y, channel) - truth.at(x, y, channel)) <= tolerance ? 0 : 1;
                }
            }
        }
        return wrong;
    }

    private static Raster raster(Image image) {
        return image.toBufferedImage().getRaster();
    }

    @Test
    void everyVariantHasTheReferenceBits() {
        Stream.<ImageFilter>of(
                        SharpenFilter.of(0.5f),
                        FlatFieldFilter.of(),
                        WindowLevelFilter.of(40, 400),
                        DemosaicFilter.of(),
                        ChromaKeyFilter.of(20, 100),
                        SauvolaFilter.of(Mask.square(21), 0.2f),
                        HotPixelsFilter.of(60),
                        UndistortFilter.of(40, -0.2f),
                        HillshadeFilter.of(30, 0),
                        PlainBoxFilter.of(Mask.square(5), 2))
                .parallel()
                .forEach(filter -> {
                    try (Device own = open()) {
                        FilterCheck.matchesReference(filter, own);
                    }
                });
    }

    @Test
    void theGraphFindsCornersAndNotEdges() {
        Image8uC1 squares = Lesson14Graph.squares(device);
        float[] response = Lesson14Graph.CORNERS.apply(squares).toArray();
        assertThat(response).isEqualTo(Lesson14Graph.harris(squares).toArray());
        assertThat(response[20 * 320 + 20]).isGreaterThan(0f);
        assertThat(response[20 * 320 + 40]).isLessThan(0f);
        assertThat(response[40 * 320 + 40]).isEqualTo(0f);
    }

    @Test
    void theDetectorsBoxIsTheBlueBallsAndTheClassifierGetsItNormalised() {
        ModelInput detector = Lesson15ModelInput.DETECTOR;
        ModelFrame frame = Lesson15ModelInput.whole(Lesson15ModelInput.nextFrame(device));
        FloatBuffer scene = Lesson15ModelInput.batchOf(detector, List.of(frame), device);
        assertThat(scene.get(39 * 320)).isWithin(1e-6f).of(114 / 255f);
        assertThat(scene.get(40 * 320)).isWithin(0.02f).of(PHOTO.getSample(0, 0, 0) / 255f);

        BoundingBox found = detector.toFrame(frame, Lesson15ModelInput.detect(scene, detector.size()));
        assertThat(new double[] {found.x(), found.y(), found.right(), found.bottom()})
                .usingTolerance(10)
                .containsExactly(330 - 55, 320 - 58, 330 + 55, 320 + 58)
                .inOrder();
        List<ModelFrame> cut = List.of(frame.cut(Lesson15ModelInput.withSurroundings(found)));
        FloatBuffer ball = Lesson15ModelInput.batchOf(Lesson15ModelInput.CLASSIFIER, cut, device);
        int blue = 2 * 224 * 224;
        int cornerBlue = PHOTO.getSample((int) (found.x() - found.width()), (int) (found.y() - found.height()), 2);
        assertThat(ball.get(blue)).isWithin(0.4f).of((cornerBlue / 255f - 0.406f) / 0.225f);
        assertThat(ball.get(blue + 223 * 224)).isWithin(1e-6f).of(-0.406f / 0.225f);
    }

    @Test
    void onlyTheWeightedThumbnailHasNoGreenFringe() {
        Raster weighted = raster(Lesson16Thumbnail.run(Lesson16Thumbnail.WEIGHTED, device));
        assertThat(List.of(weighted.getWidth(), weighted.getHeight()))
                .containsExactly(96, 72)
                .inOrder();
        assertThat(List.of(weighted.getSample(0, 0, 3), weighted.getSample(17, 37, 3)))
                .containsExactly(0, 255)
                .inOrder();
        assertThat(countGreen(weighted)).isEqualTo(0);
        assertThat(countGreen(raster(Lesson16Thumbnail.run(Lesson16Thumbnail.PLAIN, device))))
                .isGreaterThan(50);
    }

    private static int countGreen(Raster picture) {
        int green = 0;
        for (int i = 0; i < picture.getWidth() * picture.getHeight(); i++) {
            int[] pixel = picture.getPixel(i % picture.getWidth(), i / picture.getWidth(), (int[]) null);
            green += pixel[3] > 32 && pixel[1] > Math.max(pixel[0], pixel[2]) + 50 ? 1 : 0;
        }
        return green;
    }

    @Test
    void theStraightPageHasItsInkInPlace() {
        Truth text = (x, y, c) -> Scenes.isInk(x, y) ? 0 : 255;
        assertThat(countWrong(Scenes.crookedPage(device), text, 127)).isGreaterThan(100_000);
        assertThat(countWrong(Lesson17StraightPage.run(device), text, 0)).isLessThan(5_000);
    }

    @Test
    void eachWholeNucleusIsCountedAndMeasured() {
        List<ObjectRow> cells =
                Lesson18CountCells.CELLS.apply(Scenes.nuclei(device)).rows();
        assertThat(cells).hasSize(11 * 8);
        for (ObjectRow cell : cells) {
            long column = Math.round(cell.centroidX() / 50);
            long row = Math.round(cell.centroidY() / 50);
            double area = Math.PI * (10 + column % 3 * 2) * (10 + row % 2 * 3);
            assertThat(cell.area() / area).isWithin(0.07).of(1);
            assertThat(cell.centroidX()).isWithin(5.3).of(50.0 * column);
            assertThat(cell.mean()).isWithin(600).of(2400);
        }
    }

    @Test
    void onlyTheMovingSquareStandsOutFromTheLearntBackground() {
        int last = Lesson19Motion.FRAMES - 1;
        byte[] mask = Lesson19Motion.lastMask(device);
        for (int i = 0; i < mask.length; i++) {
            assertThat(mask[i] != 0).isEqualTo(Lesson19Motion.isInSquare(i, last));
        }
    }
}

package filtersmith.examples.pictures;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.awt.image.BufferedImage;
import org.junit.jupiter.api.Test;

class SamplePictureTest {
    @Test
    void theCommittedFileIsWhatTheCodeDraws() {
        assertArrayEquals(samples(SamplePicture.draw()), samples(Pictures.sample()));
    }

    private static int[] samples(BufferedImage picture) {
        return picture.getRaster().getPixels(0, 0, picture.getWidth(), picture.getHeight(), (int[]) null);
    }
}

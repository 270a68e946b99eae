package filtersmith.internal.cuda.schedule;

/**
 * What a kernel takes, from which follows its time. Schedules and groups are both chosen by that. The constants are
 * those of an H200; other GPUs have less memory speed for their arithmetic, and so gain more from joining filters.
 *
 * @param instructions for one pixel, with all that is computed twice, and with stalls as the instructions that they cost
 * @param bytes those that go to and from memory for one pixel
 */
public record Cost(double instructions, double bytes, int launches) {
    /** The pixels of the image for which choices are made. */
    static final double USUAL_PIXELS = 3840.0 * 2160;

    /** What a GPU computes while a byte goes to or from its memory. */
    static final double BYTE = 7;

    private static final double INSTRUCTIONS_A_MICROSECOND = 29e6;

    /** The microseconds in which a kernel starts, fills the GPU, and ends. */
    private static final double LAUNCH = 2.8;

    /** The GPU idles while blocks hand on their totals, and the last one joins them. */
    private static final int FINISH_TALLY = 8;

    /** Returns the cost of one launch that moves each stored image once, and repeats the task's lead-in. */
    static Cost of(Task task, double instructions) {
        return of(task, instructions, LeadInCost.of(task));
    }

    /** Returns the same, given the instructions of the lead-in. */
    static Cost of(Task task, double instructions, double leadIn) {
        double bytes = bytesOf(task);
        double more = leadIn + (task.measures() ? (double) StripCost.ofAdds(task) + FINISH_TALLY : 0);
        return new Cost(more == 0 ? instructions : Math.max(instructions, bytes * BYTE) + more, bytes, 1);
    }

    /** Returns the instructions in whose time one pixel's bytes go to and from memory. */
    static double ofMemory(Task task) {
        return bytesOf(task) * BYTE;
    }

    private static double bytesOf(Task task) {
        double bytes = 0;
        for (int output : task.outputs()) {
            StageKind stage = task.stages().get(output);
            bytes += stage.measures() ? 0 : stage.output().pixelBytes();
        }
        for (Task.Source source : task.stored()) {
            PixelFormat format = task.formatOf(source);
            bytes += format.pixelBytes() / (format.halfSize() ? 4.0 : 1);
        }
        return bytes;
    }

    /** Returns the time for one pixel in instructions: that of the arithmetic or of the memory, whichever is longer. */
    double ofPixel() {
        return Math.max(instructions, bytes * BYTE);
    }

    double microseconds(double pixels) {
        return launches * LAUNCH + pixels * ofPixel() / INSTRUCTIONS_A_MICROSECOND;
    }

    double microseconds() {
        return microseconds(USUAL_PIXELS);
    }
}

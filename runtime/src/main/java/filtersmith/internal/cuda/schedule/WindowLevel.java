package filtersmith.internal.cuda.schedule;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stages ahead of a resampling, where all their windows read one image. That is stored, or comes from a line of point
 * operations. Only point operations follow the windows.
 *
 * @param task scheduled at the first stage that reads that image, so that the line is its lead-in
 * @param sampler the number of the stage that resamples
 * @param tiles the stages from the scheduled one up to that, as a task of their own that has the image stored
 */
public record WindowLevel(Task task, int sampler, Task tiles) {
    /** Takes a task that is scheduled at its sampler, and returns null if the stages before that are of another form. */
    static @Nullable WindowLevel of(Task led) {
        int points = (int)
                led.stages().stream().takeWhile(StageKind::isPointOperation).count();
        if (points == led.scheduled()) {
            return null;
        }
        WindowLevel level = from(led.scheduling(points), led.scheduled());
        return level == null ? from(led.scheduling(0), led.scheduled()) : level;
    }

    private static @Nullable WindowLevel from(Task task, int sampler) {
        int first = task.scheduled();
        int firstInput = task.firstInputOf(first);
        Task.Source image = task.sourceOf(firstInput);
        boolean readsOneImage = IntStream.range(firstInput, task.firstInputOf(sampler))
                .allMatch(i -> task.sourceOf(i).equals(image)
                        || (!task.sourceOf(i).stored()
                                && task.sourceOf(i).number() >= first
                                && !task.input(i).hasNeighbours()));
        if (!readsOneImage || task.leadsInByPatches()) {
            return null;
        }
        Task tiles = Task.of(
                task.stages().subList(first, sampler),
                IntStream.range(firstInput, task.firstInputOf(sampler))
                        .mapToObj(task::sourceOf)
                        .map(source -> source.equals(image)
                                ? new Task.Source(true, 0)
                                : Task.Source.stage(source.number() - first))
                        .toList(),
                List.of(sampler - first - 1));
        return new WindowLevel(task, sampler, tiles);
    }

    /** Returns the number of the input through which the first window reads the image. */
    public int input() {
        int input = task.firstInputOf(task.scheduled());
        while (!task.input(input).hasNeighbours()) {
            input++;
        }
        return input;
    }

    PixelFormat format() {
        return task.input(input()).format();
    }

    /** Returns how far the windows reach. */
    Reach reach() {
        return task.windowsOn(task.sourceOf(input()));
    }

    /** Returns the resampling and the line of stages after it, as a task of their own. */
    Task fromSampler() {
        List<StageKind> stages = task.stages().subList(sampler, task.stages().size());
        return Task.of(
                stages,
                IntStream.range(0, stages.size())
                        .mapToObj(stage -> stage == 0 ? new Task.Source(true, 0) : Task.Source.stage(stage - 1))
                        .toList(),
                List.of(stages.size() - 1));
    }

    TileShape tile(int pixels, int rows) {
        return new TileShape(pixels * tiles.output().channels(), rows, false);
    }

    /** See {@link StageKind#shrinkingOf}. */
    int shrinking() {
        return task.stages().get(sampler).shrinking();
    }

    public ResampleKind resample() {
        return task.stages().get(sampler).resamples().get(0);
    }
}

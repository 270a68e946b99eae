package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.Call;
import filtersmith.internal.Dispatcher;
import filtersmith.internal.Hazards;
import filtersmith.internal.Memory;
import filtersmith.internal.View;
import filtersmith.internal.Views;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Takes many images through each pass together, so that a GPU needs one launch for all of them. */
final class ManyImages {
    /** Images go in groups whose intermediates take about this much. */
    private static final long MOST_TEMPORARY_BYTES = 64 << 20;

    /** A group holds all its intermediates at once, where an image by itself holds two. */
    private static final long MOST_TEMPORARY_BYTES_OF_ONE = 256 << 20;

    private final Backend backend;
    private final List<Job> jobs;

    /** Jobs whose images lie alike share their passes, which then have another job's images. */
    private record Job(List<View> input, View output, List<Call> passes) {}

    private ManyImages(Backend backend, List<Job> jobs) {
        this.backend = backend;
        this.jobs = jobs;
    }

    /** Does nothing and returns false if the images are on several devices, or their order matters. */
    static boolean run(Kernels kernels, Image[] inputs, Image[] outputs) {
        if (inputs.length == 0) {
            return true;
        }
        Device device = requireNonNull(inputs[0], "input").device();
        Backend backend = Access.backend(device);
        List<Job> jobs = new ArrayList<>(inputs.length);
        Hazards hazards = new Hazards(inputs.length);
        for (int i = 0; i < inputs.length; i++) {
            if (requireNonNull(inputs[i], "input").device() != device
                    || requireNonNull(outputs[i], "output").device() != device) {
                return false;
            }
            List<View> input = List.of(Access.view(inputs[i]));
            View output = Access.view(outputs[i]);
            Job last = i == 0 ? null : jobs.get(i - 1);
            boolean alike =
                    last != null && input.get(0).liesLike(last.input().get(0)) && output.liesLike(last.output());
            List<Call> passes = last != null && alike ? last.passes() : passes(kernels, backend, input, output, i);
            jobs.add(new Job(input, output, passes));
            hazards.set(i, passes.get(0).binding(), input.get(0), output);
        }
        if (hazards.any()) {
            return false;
        }
        try {
            List<Job> together = new ArrayList<>(jobs.size());
            for (int i = 0; i < jobs.size(); i++) {
                if (temporaryBytes(backend, jobs.get(i)) > MOST_TEMPORARY_BYTES_OF_ONE) {
                    kernels.run(List.of(inputs[i]), outputs[i], false, Shift.NONE);
                } else {
                    together.add(jobs.get(i));
                }
            }
            new ManyImages(backend, together).runInGroups();
            return true;
        } finally {
            Reference.reachabilityFence(inputs);
            Reference.reachabilityFence(outputs);
        }
    }

    private static List<Call> passes(Kernels kernels, Backend backend, List<View> input, View output, int index) {
        try {
            return kernels.passes(backend, input, output, Shift.NONE);
        } catch (IllegalArgumentException e) {
            throw ofImage(index, e);
        }
    }

    static IllegalArgumentException ofImage(int index, IllegalArgumentException mismatch) {
        return new IllegalArgumentException("Image " + index + ": " + mismatch.getMessage(), mismatch);
    }

    private static long temporaryBytes(Backend backend, Job job) {
        long bytes = 0;
        for (int pass = 0; pass < job.passes().size() - 1; pass++) {
            bytes += Views.bytesOf(backend, job.passes().get(pass).output());
        }
        return bytes;
    }

    private void runInGroups() {
        for (int first = 0, end = 0; first < jobs.size(); first = end) {
            long bytes = 0;
            while (end < jobs.size() && bytes < MOST_TEMPORARY_BYTES) {
                bytes += temporaryBytes(backend, jobs.get(end++));
            }
            try (Memory temporaries = bytes == 0 ? Views.NO_MEMORY : backend.allocateTemporary(bytes)) {
                run(jobs.subList(first, end), temporaries);
            }
        }
    }

    private void run(List<Job> group, Memory temporaries) {
        List<List<Call>> rounds = new ArrayList<>();
        long used = 0;
        for (Job job : group) {
            List<View> input = job.input();
            int last = job.passes().size() - 1;
            for (int i = 0; i <= last; i++) {
                Call pass = job.passes().get(i);
                if (rounds.size() == i) {
                    rounds.add(new ArrayList<>(group.size()));
                }
                if (i == last) {
                    rounds.get(i).add(pass.on(input, job.output()));
                } else {
                    View temporary = Views.place(backend, pass.output(), temporaries, used);
                    used += Views.bytesOf(backend, temporary);
                    Dispatcher.fillAlpha(backend, pass, temporary);
                    rounds.get(i).add(pass.on(input, temporary));
                    input = List.of(temporary);
                }
            }
        }
        rounds.forEach(backend::runAll);
    }
}

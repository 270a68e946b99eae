package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Hazards;
import filtersmith.internal.exec.Plan;
import filtersmith.internal.graph.Shape;
import java.util.ArrayList;
import java.util.List;

/** Takes many images through each pass together, so that a GPU needs one launch for all of them. */
public final class ManyImages {
    /** Images go in rounds whose intermediates take about this much. */
    private static final long MOST_TEMPORARY_BYTES = 64 << 20;
    /** A round holds all its intermediates at once, where an image by itself frees them as it goes. */
    private static final long MOST_TEMPORARY_BYTES_OF_ONE = 256 << 20;

    private final Backend backend;
    private final List<Member> members = new ArrayList<>();

    private record Member(
            Plan plan,
            List<View> inputs,
            View output,
            List<Shape> intermediates,
            long temporaryBytes,
            boolean runsAlone) {}

    public ManyImages(Backend backend) {
        this.backend = backend;
    }

    public void add(Plan plan, List<View> inputs, View output) {
        Member last = members.isEmpty() ? null : members.get(members.size() - 1);
        if (last != null && last.plan == plan) {
            members.add(new Member(plan, inputs, output, last.intermediates, last.temporaryBytes, last.runsAlone));
            return;
        }
        List<Shape> between = plan.intermediates();
        long bytes = between.stream().mapToLong(this::bytesOf).sum();
        boolean runsAlone = !plan.consistsOfCalls() || bytes > MOST_TEMPORARY_BYTES_OF_ONE;
        members.add(new Member(plan, inputs, output, between, bytes, runsAlone));
    }

    /** Gives the pixels that running the members in order would. */
    public void run() {
        boolean ordered = members.size() == 1 || orderMatters();
        List<Member> round = new ArrayList<>(members.size());
        long bytes = 0;
        for (Member member : members) {
            if (ordered || member.runsAlone) {
                member.plan.runInto(backend, member.inputs, member.output);
                continue;
            }
            round.add(member);
            bytes += member.temporaryBytes;
            if (bytes >= MOST_TEMPORARY_BYTES) {
                run(round, bytes);
                round.clear();
                bytes = 0;
            }
        }
        run(round, bytes);
    }

    private boolean orderMatters() {
        List<Rows> read = new ArrayList<>(members.size());
        List<Rows> written = new ArrayList<>(members.size());
        for (Member member : members) {
            for (int i = 0; i < member.inputs.size(); i++) {
                // The boxes of one frame all read it, and ranges that meet take the slow test.
                int before = read.size() - member.inputs.size() + i;
                member.plan
                        .reads(member.inputs, i)
                        .filter(rows -> before < 0 || !rows.equals(read.get(before)))
                        .ifPresent(read::add);
            }
            written.add(member.output.rows());
        }
        return Hazards.any(read, written);
    }

    private void run(List<Member> round, long bytes) {
        try (Memory temporaries = bytes == 0 ? Memory.NONE : backend.allocateTemporary(bytes)) {
            List<List<Call>> callsByPass = new ArrayList<>();
            long used = 0;
            for (Member member : round) {
                List<View> outputs = new ArrayList<>(member.plan.passCount());
                for (Shape shape : member.intermediates) {
                    outputs.add(View.whole(temporaries, used, backend.stepFor(shape.rowBytes()), shape));
                    used += bytesOf(shape);
                }
                outputs.add(member.output);
                for (int pass = 0; pass < outputs.size(); pass++) {
                    if (callsByPass.size() == pass) {
                        callsByPass.add(new ArrayList<>(round.size()));
                    }
                    callsByPass.get(pass).add(member.plan.call(pass, member.inputs, outputs));
                }
            }
            callsByPass.forEach(backend::runAll);
        }
    }

    /** Returns how far apart such images must be placed to be as aligned as separate ones. */
    private long bytesOf(Shape shape) {
        return (backend.stepFor(shape.rowBytes()) * shape.height() + Memory.ALIGNMENT - 1) & -Memory.ALIGNMENT;
    }
}

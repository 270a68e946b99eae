package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.Rows;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Arena;
import filtersmith.internal.exec.Hazards;
import filtersmith.internal.exec.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes many images through each pass together, so that a GPU needs one launch for all of them. */
public final class ManyImages {
    /** Images go in rounds whose intermediates take about this much. */
    private static final long MOST_TEMPORARY_BYTES = 64 << 20;
    /** One allocation may not hold the intermediates of a larger image, which gains nothing from company. */
    private static final long MOST_TEMPORARY_BYTES_OF_ONE = 256 << 20;

    private final Backend backend;
    private final List<Member> members = new ArrayList<>();

    /** It has no arena if it runs by itself. */
    private record Member(Plan plan, List<View> inputs, List<View> outputs, Optional<Arena> arena) {}

    public ManyImages(Backend backend) {
        this.backend = backend;
    }

    /** The plan has one result, and so there is one output. */
    public void add(Plan plan, List<View> inputs, List<View> outputs) {
        Member last = members.isEmpty() ? null : members.get(members.size() - 1);
        Optional<Arena> arena = last != null && last.plan == plan
                ? last.arena
                : Arena.of(plan, backend).filter(own -> own.bytes() <= MOST_TEMPORARY_BYTES_OF_ONE);
        members.add(new Member(plan, inputs, outputs, arena));
    }

    /** Gives the pixels that running the members in order would. */
    public void run() {
        boolean ordered = members.size() == 1 || orderMatters();
        List<Member> round = new ArrayList<>(members.size());
        long bytes = 0;
        for (Member member : members) {
            if (ordered || member.arena.isEmpty()) {
                member.plan.runInto(backend, member.inputs, member.outputs);
                continue;
            }
            round.add(member);
            bytes += member.arena.orElseThrow().bytes();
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
                Rows rows = member.plan.reads(member.inputs, i);
                if (rows != null && (before < 0 || !same(rows, read.get(before)))) {
                    read.add(rows);
                }
            }
            written.add(member.outputs.get(0).rows());
        }
        return Hazards.any(read, written);
    }

    /** Most differ in their memory, which is quick to tell. */
    private static boolean same(Rows some, Rows others) {
        return some.memory().equals(others.memory()) && some.equals(others);
    }

    private void run(List<Member> round, long bytes) {
        try (Memory temporaries = bytes == 0 ? Memory.NONE : backend.allocateTemporary(bytes)) {
            List<List<Call>> callsByPass = new ArrayList<>();
            long used = 0;
            for (Member member : round) {
                Arena arena = member.arena.orElseThrow();
                while (callsByPass.size() < member.plan.passCount()) {
                    callsByPass.add(new ArrayList<>(round.size()));
                }
                arena.addCalls(callsByPass, member.inputs, member.outputs, temporaries, used);
                used += arena.bytes();
            }
            if (callsByPass.size() > 1) {
                backend.prepare(callsByPass, List.of());
            }
            callsByPass.forEach(backend::runAll);
        }
    }
}

package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Memory;
import filtersmith.internal.backend.View;
import filtersmith.internal.exec.Arena;
import filtersmith.internal.exec.Hazards;
import filtersmith.internal.exec.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes many images through each pass together, so that a GPU needs one launch for all of them. */
public final class ManyImages {
    /** Images go in rounds whose intermediates take about this much. */
    private static final long MOST_TEMPORARY_BYTES = 64 << 20;
    /** One allocation may not hold the intermediates of a larger image, which gains nothing from company. */
    private static final long MOST_TEMPORARY_BYTES_OF_ONE = 256 << 20;

    private final Backend backend;
    private final List<Member> members = new ArrayList<>();
    private int mostInputs;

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
        mostInputs = Math.max(mostInputs, inputs.size());
    }

    /** Gives the pixels that running the members in order would. */
    public void run() {
        boolean ordered = members.size() == 1 || Hazards.any(new Touched());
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

    /** The members' outputs, and then each of their inputs in turn. */
    private final class Touched implements Hazards.Uses {
        @Override
        public int count() {
            return members.size() * (1 + mostInputs);
        }

        @Override
        public @Nullable View pixels(int use) {
            if (writes(use)) {
                return members.get(use).outputs.get(0);
            }
            int number = use % members.size();
            int input = use / members.size() - 1;
            Member member = members.get(number);
            // A captured image is read by all, and ranges that meet take the slow test.
            Member before = members.get(Math.max(0, number - 1));
            boolean isKnown = input >= member.inputs.size()
                    || (number > 0
                            && before.plan == member.plan
                            && isSame(before.inputs.get(input), member.inputs.get(input)));
            return isKnown ? null : member.plan.reads(member.inputs, input);
        }

        @Override
        public boolean writes(int use) {
            return use < members.size();
        }
    }

    /** Most differ in their memory, which is quick to tell. */
    private static boolean isSame(View one, View other) {
        return one.memory().equals(other.memory()) && one.equals(other);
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

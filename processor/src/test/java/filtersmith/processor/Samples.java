package filtersmith.processor;

import com.google.testing.compile.JavaFileObjects;
import filtersmith.ImageFilter;
import java.util.List;
import java.util.stream.Stream;

/** The filters in the resource folder {@code samples}, compiled once. */
final class Samples {
    static final Build BUILD = Build.of(Stream.of(
                            "Awkward",
                            "Bodies",
                            "Enums",
                            "Faults",
                            "Images",
                            "Inexact",
                            "Learning",
                            "Plain",
                            "Records",
                            "Statistics",
                            "Sums")
                    .map(name -> JavaFileObjects.forSourceString(
                            "samples." + name, Build.resource("samples/" + name + ".java")))
                    .toList())
            .assertClean();

    static final List<String> SUMS =
            List.of(("ReducedLoops ReducedHelpers ReducedSkewed ReducedWrapping ReducedThenChanged"
                            + " ReducedInBranches KeptHeavy KeptNarrow KeptOverflowingTerms KeptFloating")
                    .split(" ", -1));

    /** Those that take no arguments, and give the same bits on every back end. */
    static final List<String> EXACT =
            List.of(("Loops FixedLoops Switches Helpers Tables ExactMath Values Overloads Position"
                            + " AcrossChannels SeveralInputs ToColour Warp OverMask Reductions Words Literals Mask Generated fs"
                            + " BoxedMath ChannelCases SignedTable VarianceOfInts VarianceOverMask"
                            + " WholePixels HalfAlpha FalseColour RecordsWithin AwkwardRecords Between Whites"
                            + " FromFarCorner EnumsWithin "
                            + String.join(" ", SUMS))
                    .split(" ", -1));

    private Samples() {}

    static ImageFilter filter(String name, Object... arguments) {
        return BUILD.filter("samples." + name, arguments);
    }
}

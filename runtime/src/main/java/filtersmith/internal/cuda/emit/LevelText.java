package filtersmith.internal.cuda.emit;

import static filtersmith.internal.cuda.emit.CTypes.template;

import filtersmith.internal.cuda.schedule.LevelGraph.Split;
import filtersmith.internal.cuda.schedule.LevelLayout.Sheet;
import filtersmith.internal.cuda.schedule.Reach;
import filtersmith.internal.cuda.schedule.Task.Source;

/** The C++ that both halves of a level use. */
final class LevelText {
    private LevelText() {}

    static String typeOf(Sheet sheet) {
        return template(
                "Sheet",
                sheet.cell(),
                sheet.channels(),
                sheet.offset(),
                sheet.pitch(),
                sheet.channelPitch(),
                sheet.run());
    }

    /** Returns the class that reads an early image. */
    static String early(Source source) {
        return (source.stored() ? "Stored" : "Early") + source.number();
    }

    /** Returns a statement that takes one pass of a split, from the cells that a function reads. */
    static String reduceLine(Glue glue, Split split, boolean column, String read, String results) {
        Reach least = split.least();
        Reach most = split.most();
        String mask = "a.mask" + split.input();
        String line = column
                ? template("Line", least.up(), most.up(), least.down(), most.down()) + "{" + mask + ".minDy, " + mask
                        + ".height}"
                : template("Line", least.left(), most.left(), least.right(), most.right()) + "{" + mask + ".minDx, "
                        + mask + ".width}";
        String reducer = glue.reducer(split.stage(), split.index()).ofLine(split.accumulator(), column);
        return template("reduceLine", split.regroups()) + "(" + reducer + ", " + line + ",\n        " + read + ", "
                + results + ");\n";
    }
}

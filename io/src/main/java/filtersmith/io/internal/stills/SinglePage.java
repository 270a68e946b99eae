package filtersmith.io.internal.stills;

import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageDecoder;

/** The decoder of a format whose files give one page. */
public record SinglePage(FileFormat format, FileProblem.Work<HostPage> page) implements PageDecoder {
    @Override
    public int count() {
        return 1;
    }

    @Override
    public HostPage read(int index) {
        return FileProblem.decoding(format, page);
    }

    @Override
    public void close() {}
}

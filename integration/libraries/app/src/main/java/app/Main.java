package app;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image8uC1;
import filtersmith.filters.AddFilter;
import filtersmith.filters.Statistics;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.RasterFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Filters a file into formats that each need another library, and prints the mean of what it reads back. */
public final class Main {
    public static void main(String[] args) throws IOException {
        Graph<Image8uC1, Image8uC1> graph =
                Graph.of((Image8uC1 in) -> AddFilter.of().apply(in, BrightenFilter.of().apply(in)));
        try (Device device = Device.best()) {
            for (String name : new String[] {"out.png", "out.jpg", "out.tif", "out.zarr"}) {
                RasterFiles.filter(Path.of(args[0]), graph, Path.of(name), device);
                try (Page page = ImageFiles.read(Path.of(name), device)) {
                    System.out.println(Statistics.of(page.image()).mean());
                }
            }
        }
    }
}

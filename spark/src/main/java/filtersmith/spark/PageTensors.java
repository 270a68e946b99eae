package filtersmith.spark;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.Tensor;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ModelFrame;
import filtersmith.filters.ModelInput;
import filtersmith.io.Page;
import filtersmith.io.PageFilter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;

/** A page as a tensor of one item, in the cells of a row. */
record PageTensors(Tensor.Type type, Tensor.Order order) {
    static final StructType COLUMNS =
            new StructType().add("shape", createArrayType(LongType)).add("data", BinaryType);

    List<List<?>> of(Page page, ImageFilter filter, Consumer<String> notes) throws IOException {
        try (Page result = PageFilter.of(filter).withIndependentCalls().apply(page, notes)) {
            Image image = SparkImages.onlyImage(result);
            if (image.type() != type.results()) {
                throw new IllegalArgumentException("A " + type + " tensor takes "
                        + type.results().label() + " results, but this is a " + image
                        + ". End the filter in ConvertTo" + type.results().label() + "Filter.");
            }
            try (Tensor tensor =
                    Tensor.allocate(type, order, 1, image.layout().channels(), image.size(), image.device())) {
                // Only a kernel stores into a tensor. Adding -0 changes no float.
                tensor.store(
                        0,
                        type.results() == PixelType.U8 ? ConvertTo8uFilter.of(1, 0) : ConvertTo32fFilter.of(1, -0.0),
                        image);
                return cellsOf(tensor);
            }
        }
    }

    List<List<?>> of(Page page, ModelInput input) {
        Image image = SparkImages.onlyImage(page);
        try (Tensor tensor = Tensor.allocate(type, order, 1, 3, input.size(), image.device())) {
            input.store(List.of(ModelFrame.of(image)), tensor);
            return cellsOf(tensor);
        }
    }

    private static List<List<?>> cellsOf(Tensor tensor) {
        byte[] data = new byte[Math.toIntExact(tensor.bytes())];
        tensor.copyTo(ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN));
        return List.of(List.of(tensor.shape(), data));
    }
}

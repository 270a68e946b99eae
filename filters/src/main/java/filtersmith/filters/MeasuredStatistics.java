package filtersmith.filters;

import filtersmith.Extreme;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Place;
import java.util.Optional;

/** Statistics as the measurements that a device holds. */
record MeasuredStatistics(Moments moments, Extreme<?> least, Extreme<?> greatest) implements Statistics {
    static final Graph<Image, Statistics> GRAPH = Graph.of(MeasuredStatistics::measure);

    private static Statistics measure(Image image) {
        MinMaxFilter.Result<Image> extremes = MinMaxFilter.of().run(image);
        return new MeasuredStatistics(Moments.of(image), extremes.min(), extremes.max());
    }

    @Override
    public Statistics channel(int channel) {
        return new MeasuredStatistics(moments.channel(channel), least.channel(channel), greatest.channel(channel));
    }

    @Override
    public double min() {
        return least.isEmpty() ? Double.NaN : least.asDouble();
    }

    @Override
    public Optional<Place> minPlace() {
        return least.place();
    }

    @Override
    public double max() {
        return greatest.isEmpty() ? Double.NaN : greatest.asDouble();
    }

    @Override
    public Optional<Place> maxPlace() {
        return greatest.place();
    }

    @Override
    public int channels() {
        return moments.channels();
    }

    @Override
    public long count() {
        return moments.count();
    }

    @Override
    public double sum() {
        return moments.sum();
    }

    @Override
    public double variance() {
        return moments.variance();
    }

    @Override
    public Image meanToImage() {
        return moments.meanToImage();
    }

    @Override
    public Image deviationToImage() {
        return moments.deviationToImage();
    }

    @Override
    public void close() {
        moments.close();
        least.close();
    }
}

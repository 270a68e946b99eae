package filtersmith.internal.cuda.driver;

import filtersmith.Device;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jcuda.CudaException;
import jcuda.driver.JCudaDriver;

/** Takes the steps that its arguments name, in a JVM of its own, and prints what it finds. */
public final class Application implements Runnable {
    public static void main(String[] steps) throws Exception {
        for (String step : steps) {
            switch (step) {
                case "open" -> new Application().run();
                case "report" -> Device.cudaReport().forEach(System.out::println);
                case "wait" -> {
                    System.out.println("waiting");
                    System.in.read();
                }
                case "loaders" -> openInThreeClassLoadersAtOnce();
                case "throwing" -> JCudaDriver.setExceptionsEnabled(true);
                case "returning" -> JCudaDriver.setExceptionsEnabled(false);
                case "call" -> System.out.println(callJCuda());
                case "folder" -> System.out.println(System.getProperty("java.io.tmpdir"));
                default -> System.setProperty("java.io.tmpdir", step);
            }
        }
    }

    @Override
    public void run() {
        try (Device best = Device.best()) {
            System.out.println(best.description());
        }
    }

    private static String callJCuda() {
        try {
            return "returned " + JCudaDriver.cuInit(0);
        } catch (CudaException e) {
            return "threw " + e.getMessage();
        }
    }

    private static void openInThreeClassLoadersAtOnce() throws IOException, ReflectiveOperationException {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(new File(entry).toURI().toURL());
        }
        List<Runnable> copies = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            ClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            copies.add((Runnable) loader.loadClass(Application.class.getName())
                    .getConstructor()
                    .newInstance());
        }
        copies.stream()
                .map(copy -> CompletableFuture.runAsync(copy, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }
}

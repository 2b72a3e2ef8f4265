package aftershock;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A Java agent that notes which of the repository's methods run in this process. ../../trace.ts has the format. */
public final class Probe {
  private static final AtomicInteger COUNT = new AtomicInteger();
  /** The trace line of each method, until it has run. */
  private static final Map<Integer, String> WAITING = new ConcurrentHashMap<>();
  private static final boolean[] SEEN = new boolean[1 << 22];
  private static OutputStream out;

  public static void premain(String ignored, Instrumentation instrumentation) throws IOException {
    File traces = new File(String.valueOf(System.getenv("AFTERSHOCK_TRACES")));
    if (!traces.isDirectory()) return;
    String root = System.getenv("AFTERSHOCK_ROOT") + File.separator;
    String pid = ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
    out = new FileOutputStream(new File(traces, pid + "-" + System.nanoTime()));
    emit("\"is\":\"start\",\"main\":\"*\",\"at\":" + System.currentTimeMillis());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> emit("\"is\":\"end\",\"at\":" + System.currentTimeMillis())));
    instrumentation.addTransformer(new ClassFileTransformer() {
      @Override
      public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        try {
          URL home = domain == null || domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
          if (home == null || !home.getProtocol().equals("file")) return null;
          String path = URLDecoder.decode(home.getPath().replace("+", "%2B"), "UTF-8");
          return new File(path).getCanonicalPath().startsWith(root) ? new ClassPatcher(bytes, name).patch() : null;
        } catch (IOException | RuntimeException unpatched) {
          emit("\"is\":\"loose\",\"blind\":true");
          return null;
        }
      }
    });
  }

  /** Gives the number by which a method reports that it has run. */
  static int enrol(String source, int line) {
    int id = COUNT.getAndIncrement();
    if (id >= SEEN.length) throw new IllegalStateException("Too many methods");
    WAITING.put(id, "\"is\":\"loose\",\"ran\":{\"*" + source.replaceAll("[\\\\\"\\p{Cntrl}]", "/") + "\":[" + line + "]}");
    return id;
  }

  public static void ran(int id) {
    if (SEEN[id]) return;
    SEEN[id] = true;
    String line = WAITING.remove(id);
    if (line != null) emit(line);
  }

  private static synchronized void emit(String fields) {
    try {
      out.write(("{" + fields + "}\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException failure) {
      System.err.println("Aftershock cannot write its trace: " + failure);
    }
  }
}

package aftershock;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Puts a call of {@link Probe#ran} at the start of each method, by chapter 4 of the JVM specification. A bytecode
 * library would have to be downloaded, and would refuse class files newer than itself.
 */
final class ClassPatcher {
  /** The bytes that are put in. The tables of a switch are aligned to four. */
  private static final int SHIFT = 8;

  private final ByteBuffer in;
  private final String className;
  private final ByteArrayOutputStream addedConstants = new ByteArrayOutputStream();
  private final DataOutputStream pool = new DataOutputStream(addedConstants);
  private String[] texts;
  private int constants;
  private int ranMethod;
  private String source;

  ClassPatcher(byte[] bytes, String className) {
    this.in = ByteBuffer.wrap(bytes);
    this.className = className;
  }

  byte[] patch() throws IOException {
    readConstants();
    int poolEnd = in.position();
    skip(6);
    skip(2 * u2());
    skipMembers();
    int methodsStart = in.position();
    skipMembers();
    int methodsEnd = in.position();
    for (int left = u2(); left > 0; left--) {
      boolean namesSource = texts[u2()].equals("SourceFile");
      ByteBuffer value = ByteBuffer.wrap(take(in.getInt()));
      if (namesSource) source = className.substring(0, className.lastIndexOf('/') + 1) + texts[value.getShort() & 0xffff];
    }
    if (source == null) return null;
    ranMethod = addPair(10, addClass("aftershock/Probe"), addPair(12, addText("ran"), addText("(I)V")));
    seek(methodsStart);
    byte[] methods = patchMethods();
    if (constants > 0xffff) throw new IOException("Too many constants");

    byte[] old = in.array();
    ByteBuffer result = ByteBuffer.allocate(old.length + addedConstants.size() + methods.length - (methodsEnd - methodsStart));
    result.put(old, 0, 8).putShort((short) constants).put(old, 10, poolEnd - 10).put(addedConstants.toByteArray());
    result.put(old, poolEnd, methodsStart - poolEnd).put(methods).put(old, methodsEnd, old.length - methodsEnd);
    return result.array();
  }

  private void readConstants() {
    seek(8);
    texts = new String[constants = u2()];
    for (int index = 1; index < constants; index++) {
      int tag = in.get();
      if (tag == 1) texts[index] = new String(take(u2()), StandardCharsets.UTF_8);
      else if (tag == 5 || tag == 6) skip(8);
      else skip(tag == 15 ? 3 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 2 : 4);
      if (tag == 5 || tag == 6) index++;
    }
  }

  private void skipMembers() {
    for (int members = u2(); members > 0; members--) {
      skip(6);
      for (int attributes = u2(); attributes > 0; attributes--) {
        skip(2);
        skip(in.getInt());
      }
    }
  }

  private byte[] patchMethods() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (int methods = copy2(out, 0); methods > 0; methods--) {
      out.write(take(6));
      for (int attributes = copy2(out, 0); attributes > 0; attributes--) {
        boolean isCode = texts[copy2(out, 0)].equals("Code");
        int length = in.getInt();
        byte[] value = isCode ? patchCode() : take(length);
        out.writeInt(value.length);
        out.write(value);
      }
    }
    return bytes.toByteArray();
  }

  private byte[] patchCode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeShort(Math.max(1, u2()));
    copy2(out, 0);
    int length = in.getInt();
    if (length + SHIFT > 0xffff) throw new IOException("The method is too long");
    out.writeInt(length + SHIFT);
    int id = constants++;
    // ldc_w, invokestatic, nop, nop
    out.write(new byte[] {0x13, (byte) (id >> 8), (byte) id, (byte) 0xb8, (byte) (ranMethod >> 8), (byte) ranMethod, 0, 0});
    out.write(take(length));
    for (int handlers = copy2(out, 0); handlers > 0; handlers--) for (int at = 0; at < 4; at++) copy2(out, at < 3 ? SHIFT : 0);

    // Of the attributes, only those that are needed to verify code and to read a stack trace or a local's name are kept.
    ByteArrayOutputStream keptBytes = new ByteArrayOutputStream();
    DataOutputStream kept = new DataOutputStream(keptBytes);
    int count = 0;
    int line = 0;
    for (int attributes = u2(); attributes > 0; attributes--) {
      int name = u2();
      int end = in.getInt() + in.position();
      ByteArrayOutputStream valueBytes = new ByteArrayOutputStream();
      DataOutputStream value = new DataOutputStream(valueBytes);
      if (texts[name].equals("StackMapTable")) shiftFrames(value);
      else if (texts[name].equals("LineNumberTable")) line = shiftLines(value);
      else if (texts[name].startsWith("LocalVariable")) shiftLocals(value);
      seek(end);
      if (valueBytes.size() == 0) continue;
      count++;
      kept.writeShort(name);
      kept.writeInt(valueBytes.size());
      valueBytes.writeTo(kept);
    }
    out.writeShort(count);
    keptBytes.writeTo(out);
    pool.writeByte(3);
    pool.writeInt(Probe.enrol(source, line));
    return bytes.toByteArray();
  }

  /** Gives the method's first line. */
  private int shiftLines(DataOutputStream out) throws IOException {
    int first = 0;
    for (int left = copy2(out, 0); left > 0; left--) {
      copy2(out, SHIFT);
      int line = copy2(out, 0);
      if (first == 0) first = line;
    }
    return first;
  }

  private void shiftLocals(DataOutputStream out) throws IOException {
    for (int left = copy2(out, 0); left > 0; left--) {
      int start = u2();
      out.writeShort(start == 0 ? 0 : start + SHIFT);
      copy2(out, start == 0 ? SHIFT : 0);
      out.write(take(6));
    }
  }

  /** Each frame counts from the one before, so only the first moves. Short forms are written in their long ones. */
  private void shiftFrames(DataOutputStream out) throws IOException {
    int shift = SHIFT;
    for (int left = copy2(out, 0); left > 0; left--, shift = 0) {
      int type = in.get() & 0xff;
      int longType = type < 64 ? 251 : type < 128 ? 247 : type;
      out.writeByte(longType);
      out.writeShort((type < 128 ? type & 63 : u2()) + shift);
      if (longType == 247) shiftTypes(out, 1);
      else if (longType == 255) for (int list = 0; list < 2; list++) shiftTypes(out, copy2(out, 0));
      else if (longType > 251) shiftTypes(out, longType - 251);
    }
  }

  private void shiftTypes(DataOutputStream out, int count) throws IOException {
    for (; count > 0; count--) {
      int tag = in.get();
      out.writeByte(tag);
      // 7 is a class, and 8 the place where an object was made.
      if (tag >= 7) copy2(out, tag == 8 ? SHIFT : 0);
    }
  }

  private int addText(String text) throws IOException {
    pool.writeByte(1);
    pool.writeUTF(text);
    return constants++;
  }

  private int addClass(String name) throws IOException {
    int text = addText(name);
    pool.writeByte(7);
    pool.writeShort(text);
    return constants++;
  }

  private int addPair(int tag, int first, int second) throws IOException {
    pool.writeByte(tag);
    pool.writeShort(first);
    pool.writeShort(second);
    return constants++;
  }

  /** Copies a number of two bytes, with something added, and gives it as it was. */
  private int copy2(DataOutputStream out, int added) throws IOException {
    int value = u2();
    out.writeShort(value + added);
    return value;
  }

  private int u2() {
    return in.getShort() & 0xffff;
  }

  private byte[] take(int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private void skip(int length) {
    seek(in.position() + length);
  }

  private void seek(int position) {
    ((java.nio.Buffer) in).position(position);
  }
}

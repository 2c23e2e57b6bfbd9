package io.gale.engine;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** One end of a link, spoken by hand. */
final class Talk implements AutoCloseable {
    static final int HELLO = 1;
    static final int WELCOME = 2;
    static final int REFUSAL = 3;
    static final int LOADS = 6;
    static final int MAGIC = 0x47414C45;
    static final int VERSION = 2;

    interface Body {
        void write(DataOutputStream out) throws IOException;
    }

    private final Socket socket;
    private final DataInputStream in;

    Talk(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(60_000);
        in = new DataInputStream(socket.getInputStream());
    }

    static Socket dial(WorkerAddress worker) throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), worker.port());
    }

    void say(int type, Body body) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        body.write(new DataOutputStream(content));
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(message);
        out.writeInt(1 + content.size());
        out.writeByte(type);
        content.writeTo(out);
        message.writeTo(socket.getOutputStream());
    }

    /** Says a hello that a worker of the {@link Rig} has no reason to refuse. */
    void greet(WorkerAddress worker) throws IOException {
        say(HELLO, out -> {
            out.writeInt(MAGIC);
            out.writeInt(VERSION);
            out.writeLong(1);
            out.writeLong(1);
            out.writeUTF("test-1-1");
            out.writeUTF("elsewhere");
            out.writeShort(1);
            out.writeUTF(worker.host());
            out.writeShort(worker.port());
        });
    }

    /** Returns the next message's type and body. */
    byte[] hear() throws IOException {
        return in.readNBytes(in.readInt());
    }

    boolean isOver() throws IOException {
        return in.read() < 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}

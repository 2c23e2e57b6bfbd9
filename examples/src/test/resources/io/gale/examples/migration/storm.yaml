# In the style of a file that a cluster manager wrote for Storm 1 on Java 8, and that was carried over to Storm 2.
_storm.thrift.nonsecure.transport : 'org.apache.storm.security.auth.SimpleTransportPlugin'
drpc.childopts : '-Xmx768m '
drpc.queue.size : 128
drpc.worker.threads : 64
java.library.path : '/usr/local/lib:/opt/local/lib:/usr/lib:/opt/hadoop/lib/native'
logviewer.appender.name : 'A1'
logviewer.childopts : '-Xmx128m '
logviewer.port : 8000
nimbus.childopts : '-Xmx1024m -XX:MaxPermSize=256m -XX:+UseConcMarkSweepGC -XX:+UseParNewGC -XX:+PrintGCDateStamps'
nimbus.cleanup.inbox.freq.secs : 600
nimbus.host : 'nimbus-1'
nimbus.reassign : true
nimbus.task.timeout.secs : 30
nimbus.thrift.max_buffer_size : 1048576
nimbus.topology.validator : 'org.apache.storm.nimbus.DefaultTopologyValidator'
storm.cluster.mode : 'distributed'
storm.local.mode.zmq : false
storm.messaging.netty.buffer_size : 5242880
storm.messaging.netty.max_retries : 30
storm.messaging.transport : 'org.apache.storm.messaging.netty.Context'
storm.thrift.transport : 'org.apache.storm.security.auth.SimpleTransportPlugin'
storm.zookeeper.retry.times : 5
storm.zookeeper.root : '/storm'
supervisor.childopts : '-Xmx256m -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=5 -XX:GCLogFileSize=1M'
supervisor.heartbeat.frequency.secs : 5
topology.acker.executors : null
topology.disruptor.wait.strategy : 'com.lmax.disruptor.BlockingWaitStrategy'
topology.executor.receive.buffer.size : 1024
topology.executor.send.buffer.size : 1024
topology.max.spout.pending : 1000
topology.optimize : true
topology.receiver.buffer.size : 8
topology.stats.sample.rate : 0.05
topology.transfer.buffer.size : 1024
transactional.zookeeper.port : null
ui.filter : null
worker.childopts : >-
  -Xmx%HEAP-MEM%m -XX:TieredStopAtLevel=1 -XX:+UseConcMarkSweepGC -XX:CMSInitiatingOccupancyFraction=70
  -XX:+UseCMSInitiatingOccupancyOnly -XX:+PrintGCDetails -Xloggc:artifacts/gc.log -XX:+PrintGCTimeStamps
zmq.threads : 1

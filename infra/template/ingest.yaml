# The consumer of the log, which exists only with it.

Parameters:
  IngestMemory:
    Description: Megabytes for the log's consumer. Each lets it remember 200,000 ballots of the buffered polls that are open. With too few, it reads the table more.
    Type: Number
    Default: 1024
    MinValue: 512
    MaxValue: 10240

Conditions:
  HasLogOrKafkaIn: !Or [!Condition HasLog, !Condition HasKafkaIn]

Definitions:
  IngestSettings: {Description: "Counts what the log holds, exactly once", MemorySize: !Ref IngestMemory, Timeout: 120}
  IngestGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
      Resource: !Use MainArn
    - !Use AsksTick
    - Effect: Allow
      Action: [kinesis:DescribeStream, kinesis:DescribeStreamSummary, kinesis:GetRecords, kinesis:GetShardIterator, kinesis:ListShards]
      Resource: !GetAtt Log.Arn
    - {Effect: Allow, Action: kinesis:ListStreams, Resource: "*"}
    - !Use SavesFailedBatches

Resources:
  IngestFunction: {Condition: HasLog}
  IngestLogs: {Condition: HasLog}
  IngestRole: {Condition: HasLog}
  IngestThrottlesAlarm: {Condition: HasLog}
  IngestErrorsAlarm: {Condition: HasLog}

  IngestOnLog:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasLog
    Properties:
      FunctionName: !Ref IngestFunction
      EventSourceArn: !GetAtt Log.Arn
      StartingPosition: TRIM_HORIZON
      # Each lane costs one write a batch, so large batches are cheap ones.
      BatchSize: 5000
      MaximumBatchingWindowInSeconds: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      # No limit on age or retries: certification assumes that only expiry loses a record.
      DestinationConfig: {OnFailure: {Destination: !GetAtt FailedBatches.Arn}}

  LogLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasLog
    Properties:
      Use: IngestAlarm
      AlarmDescription: Buffered votes and adds are counted over 30 seconds late.
      MetricName: IteratorAge
      Statistic: Maximum
      EvaluationPeriods: 2
      Threshold: 30000

  SetAsideRecordsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasLogOrKafkaIn
    Properties:
      Use: Alarm
      AlarmDescription: A record of the log or of the Kafka topic could not be counted, and was set aside.
      MetricName: SetAsideRecords

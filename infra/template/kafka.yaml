# Kafka: a topic of votes, likes and adds to count, and a topic for notify to send events to.

Parameters:
  KafkaBrokers:
    Description: The bootstrap servers, as host:port,host:port. It needs a build with Kafka, `make dist KAFKA=1`.
    Type: String
    Default: ""
    AllowedPattern: ^([\w.-]+:\d+(,[\w.-]+:\d+)*)?$
  KafkaTopicIn:
    Description: The topic whose votes, likes and adds are counted.
    Type: String
    Default: ""
    AllowedPattern: ^[\w.-]{0,249}$
  KafkaTopicOut:
    Description: The topic that is sent each event.
    Type: String
    Default: ""
    AllowedPattern: ^[\w.-]{0,249}$
  KafkaSecretArn:
    Description: A Secrets Manager secret with the username and password, for SASL over TLS. Empty uses neither.
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws:secretsmanager:.+-\w{6})?$
  KafkaAuthentication:
    Description: With KafkaSecretArn, the SASL mechanism. BASIC_AUTH is PLAIN.
    Type: String
    Default: SASL_SCRAM_512_AUTH
    AllowedValues: [SASL_SCRAM_512_AUTH, SASL_SCRAM_256_AUTH, BASIC_AUTH]
  KafkaSecurityGroupId:
    Description: With KafkaSubnetId1, the security group that it polls from.
    Type: String
    Default: ""
    AllowedPattern: ^(sg-\w+)?$

Rules:
  TopicsNeedBrokers:
    RuleCondition: !Or [!Not [!Equals [!Ref KafkaTopicIn, ""]], !Not [!Equals [!Ref KafkaTopicOut, ""]]]
    Assertions:
      - {Assert: !Not [!Equals [!Ref KafkaBrokers, ""]], AssertDescription: A Kafka topic needs KafkaBrokers.}
      - {Assert: !Not [!Equals [!Ref KafkaTopicIn, !Ref KafkaTopicOut]], AssertDescription: KafkaTopicIn and KafkaTopicOut must differ.}
  KafkaSubnetsNeedAGroup:
    RuleCondition: !Not [!Equals [!Ref KafkaSubnetId1, ""]]
    Assertions:
      - {Assert: !Not [!Equals [!Ref KafkaSecurityGroupId, ""]], AssertDescription: KafkaSubnetId1 needs KafkaSecurityGroupId.}

Conditions:
  HasKafkaIn: !Not [!Equals [!Ref KafkaTopicIn, ""]]
  HasKafkaOut: !Not [!Equals [!Ref KafkaTopicOut, ""]]
  HasKafkaSecret: !Not [!Equals [!Ref KafkaSecretArn, ""]]
  NotifyNeedsKafkaSecret: !And [!Condition HasKafkaOut, !Condition HasKafkaSecret]
  KafkaNeedsAccess: !Or [!Condition HasKafkaSecret, !Condition HasKafkaSubnet1]

Definitions:
  NotifyVariables:
    THRONG_KAFKA_BROKERS: !Ref KafkaBrokers
    THRONG_KAFKA_TOPIC_OUT: !Ref KafkaTopicOut
    THRONG_KAFKA_SECRET_ARN: !Ref KafkaSecretArn
    THRONG_KAFKA_AUTHENTICATION: !Ref KafkaAuthentication
  NotifyGrants:
    - !If [NotifyNeedsKafkaSecret, !Use ReadsKafkaSecret, !Use Nothing]
    - !If [NotifyNeedsKafkaSecret, !Use DecryptsKafkaSecret, !Use Nothing]

  KafkaSettings: {Description: "Counts the votes, likes and adds of a Kafka topic", MemorySize: 1024, Timeout: 120}
  KafkaVariables: {THRONG_KAFKA_TOPIC_IN: !Ref KafkaTopicIn}
  KafkaGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
      Resource: !Use MainArn
    - !Use AsksTick
    - !Use AppendsToLog
    # The mapping polls under the function's role.
    - !If [HasKafkaSecret, !Use ReadsKafkaSecret, !Use Nothing]
    - !If [HasKafkaSecret, !Use DecryptsKafkaSecret, !Use Nothing]
    - !If
      - HasKafkaSubnet1
      - {Effect: Allow, Action: [ec2:DescribeSecurityGroups, ec2:DescribeSubnets, ec2:DescribeVpcs], Resource: "*"}
      - !Use Nothing

Resources:
  # It has no zip of its own, since SAM wants every zip that a template names, used or not.
  KafkaFunction:
    Condition: HasKafkaIn
    Properties: {Code: {S3Bucket: !Ref CodeBucket, S3Key: !Sub "${CodePrefix}/ingest.zip"}}
  KafkaLogs: {Condition: HasKafkaIn}
  KafkaThrottlesAlarm: {Condition: HasKafkaIn}
  KafkaErrorsAlarm: {Condition: HasKafkaIn}
  KafkaRole:
    Condition: HasKafkaIn
    Properties: {ManagedPolicyArns: !If [HasKafkaSubnet1, !Use JoinsVpc, !Use Nothing]}

  # With no limit on retries and no destination for failures, Lambda never skips a record.
  KafkaOnTopic:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasKafkaIn
    Properties:
      FunctionName: !Ref KafkaFunction
      SelfManagedEventSource: {Endpoints: {KafkaBootstrapServers: !Split [",", !Ref KafkaBrokers]}}
      Topics: [!Ref KafkaTopicIn]
      StartingPosition: TRIM_HORIZON
      BatchSize: 2000
      MaximumBatchingWindowInSeconds: 1
      SourceAccessConfigurations: !If
        - KafkaNeedsAccess
        - - !If [HasKafkaSecret, {Type: !Ref KafkaAuthentication, URI: !Ref KafkaSecretArn}, !Use Nothing]
          - !If [HasKafkaSubnet1, {Type: VPC_SECURITY_GROUP, URI: !Sub "security_group:${KafkaSecurityGroupId}"}, !Use Nothing]
          - !Use KafkaSubnet1
          - !Use KafkaSubnet2
          - !Use KafkaSubnet3
        - !Use Nothing

  KafkaLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasKafkaIn
    Properties:
      Use: KafkaAlarm
      AlarmDescription: Over 50,000 records wait in the Kafka topic. Votes that outlast a poll's grace_seconds will not count.
      MetricName: OffsetLag
      Statistic: Maximum
      EvaluationPeriods: 2
      Threshold: 50000

---
# The mapping takes each subnet by itself, so they cannot be one list.
ForEach: ["1", "2", "3"]

Parameters:
  KafkaSubnetId<Name>:
    Description: A subnet from which Lambda polls KafkaTopicIn. With KafkaSubnetId1 empty, it uses no VPC.
    Type: String
    Default: ""
    AllowedPattern: ^(subnet-\w+)?$

Conditions:
  HasKafkaSubnet<Name>: !Not [!Equals [!Ref KafkaSubnetId<Name>, ""]]

Definitions:
  KafkaSubnet<Name>: !If
    - HasKafkaSubnet<Name>
    - {Type: VPC_SUBNET, URI: !Sub "subnet:${KafkaSubnetId<Name>}"}
    - !Use Nothing
